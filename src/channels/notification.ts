import type { Outcome } from '../platform/platform.ts';
import { messageOf } from '../system/errors.ts';
import type { Words } from '../message/wording.ts';

/** A notification. A later one with the same id replaces it. */
export interface Notification extends Words {
  readonly id: string;
  /** Gives it a button that snoozes. */
  readonly snoozeLabel?: string | undefined;
}

/** A system's own notifications. */
export interface Desktop {
  /** `withSound` asks the notification to sound, where toastbell has no other way to. */
  show(note: Notification, withSound: boolean): Promise<Outcome>;
  /** False where it has no way to. */
  withdraw?(id: string): Promise<boolean>;
  withdrawAll?(): Promise<unknown>;
}

export const failure = (channel: string, error: unknown): Outcome => ({
  channel,
  status: 'failed',
  detail: messageOf(error).slice(0, 300),
});
