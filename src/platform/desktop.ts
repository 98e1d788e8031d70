// How this system shows notifications and plays sounds.
import type { Words } from '../message/wording.ts';
import { notificationServer } from './linux/notifications.ts';
import { notificationCenter } from './macos/notifications.ts';
import { isMac, isWindows } from './os.ts';
import type { Origin, Outcome, TerminalEnv } from './platform.ts';
import { toasts } from './windows/toasts.ts';

/** A later notification with the same id replaces it. */
export interface Notification extends Words {
  readonly id: string;
  readonly buttons: readonly { readonly label: string; readonly uri: string }[];
  /** Names the click on the notification itself, for a desktop that lists it beside the buttons. */
  readonly clickLabel?: string;
  /** It is a request, which must not expire. */
  readonly stays?: boolean;
}

export interface DesktopListener {
  /** The user has clicked a notification or one of its buttons. */
  onActivate(uri: string): void;
  /** It has gone or can no longer be clicked, and not by the user's doing. */
  onLost(id: string): void;
  /** The session that a notification's id stands for. */
  sessionOf(id: string): { origin: Origin; project: string } | undefined;
}

/** A .wav file, or one of the system's sounds. With no name, that is its default. */
export type Sound = { readonly file: string } | { readonly system: string | undefined };

export interface Desktop {
  /** Its name in the log. */
  readonly channel: string;
  /** Whether a terminal's own notification comes with a sound here. */
  readonly terminalNotificationSounds?: boolean;
  /** Why the doctor cannot find out whether notifications are shown. */
  readonly whyUnverifiable?: string;
  /** Loads ahead of time what the first notification will need. */
  prepare?(): Promise<unknown>;
  /** True where the only sound to be had is the notification's own. */
  lacksPlayer?(): boolean;
  /** False where it cannot be played. */
  play(sound: Sound): Promise<boolean>;
  /** `withSound` asks the notification to sound, where toastbell has no other way to. `env` is the session's. */
  show(notification: Notification, withSound: boolean, env: TerminalEnv): Promise<Outcome>;
  /** False where it has no way to. */
  withdraw?(id: string): Promise<boolean>;
  withdrawAll?(): Promise<unknown>;
  /** Present where the notifier can take clicks itself. */
  listen?(listener: DesktopListener): void;
  /** A click could still come, so this process must stay. */
  awaitsClick?(): boolean;
}

export const desktop: Desktop = isWindows ? toasts : isMac ? notificationCenter : notificationServer;
