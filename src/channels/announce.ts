import type { SessionEvent } from '../sessions/event.ts';
import type { Origin, Outcome } from '../platform/platform.ts';
import { DESKTOP_CHANNEL, showNotification } from './desktop.ts';
import { failure, type Notification } from './notification.ts';
import { makeSound } from './sound.ts';
import { desktop } from '../platform/desktop.ts';

export interface Manner {
  /** A value of the `sound.*` settings. */
  readonly sound: string;
  readonly volume: number;
  /** What the agent does by itself. */
  readonly leftToAgent?: SessionEvent['leftToAgent'];
}

const leftToTerminal: Outcome = { channel: DESKTOP_CHANNEL, status: 'skipped', detail: 'the terminal shows its own' };

/** Shows a notification with one sound at most. Neither channel waits for the other. */
export async function announce(
  notification: Notification,
  origin: Origin,
  { sound, volume, leftToAgent }: Manner,
): Promise<Outcome[]> {
  if (leftToAgent === 'notification' && desktop.terminalNotificationSounds) return [leftToTerminal];
  const agentRings = leftToAgent === 'bell';
  const toastSounds = desktop.lacksPlayer?.() ?? false;
  const shown =
    leftToAgent === 'notification'
      ? leftToTerminal
      : showNotification(notification, toastSounds && sound !== 'none' && !agentRings, origin.env);
  if (sound === 'none' || toastSounds) return [await shown];
  // Lets the toast go first.
  await new Promise(setImmediate);
  const sounded = await makeSound(sound, volume, origin, agentRings).catch((error: unknown) => [
    failure('sound', error),
  ]);
  return [await shown, ...sounded];
}
