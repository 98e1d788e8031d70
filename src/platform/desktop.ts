// How this system shows notifications and plays sounds.
import type { Words } from '../message/wording.ts';
import { notifySend } from './linux/notify-send.ts';
import { notificationCenter } from './macos/notifications.ts';
import { isMac, isWindows } from './os.ts';
import type { Outcome } from './platform.ts';
import { toasts } from './windows/toasts.ts';

/** A later notification with the same id replaces it. */
export interface Notification extends Words {
  readonly id: string;
  /** Gives it a button that snoozes. */
  readonly snoozeLabel?: string | undefined;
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
  /** `withSound` asks the notification to sound, where toastbell has no other way to. */
  show(notification: Notification, withSound: boolean): Promise<Outcome>;
  /** False where it has no way to. */
  withdraw?(id: string): Promise<boolean>;
  withdrawAll?(): Promise<unknown>;
}

export const desktop: Desktop = isWindows ? toasts : isMac ? notificationCenter : notifySend;
