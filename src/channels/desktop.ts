import type { Outcome, TerminalEnv } from '../platform/platform.ts';
import { failure, type Notification } from './notification.ts';
import { desktop } from '../platform/desktop.ts';
import { createQueue, type Queue } from '../system/queue.ts';

export const DESKTOP_CHANNEL = desktop.channel;

/** When more updates than this wait for one notification, the older are skipped: the newer would replace them. */
const MOST_WAITING = 10;

/** What is under way for each notification. Its replacement or withdrawal must not overtake it. */
const queues = new Map<string, { run: Queue; length: number }>();

export const showNotification = (notification: Notification, withSound: boolean, env: TerminalEnv): Promise<Outcome> =>
  inTurn(notification.id, () => desktop.show(notification, withSound, env));

export const withdrawNotification = (id: string): Promise<Outcome> =>
  inTurn(id, async () => {
    if (!(await desktop.withdraw?.(id)))
      return { channel: DESKTOP_CHANNEL, status: 'skipped', detail: 'cannot be withdrawn here' };
    return { channel: DESKTOP_CHANNEL, status: 'ok', detail: 'withdrawn' };
  });

/** What cannot be withdrawn does no harm. */
export const withdrawAll = async (): Promise<unknown> => desktop.withdrawAll?.().catch(() => undefined);

function inTurn(id: string, action: () => Promise<Outcome>): Promise<Outcome> {
  const queue = queues.get(id) ?? { run: createQueue(), length: 0 };
  queues.set(id, queue);
  queue.length++;
  const overtaken: Outcome = { channel: DESKTOP_CHANNEL, status: 'skipped', detail: 'newer ones are waiting' };
  return queue
    .run(() => (queue.length > MOST_WAITING ? overtaken : action()))
    .catch((error: unknown) => failure(DESKTOP_CHANNEL, error))
    .finally(() => --queue.length || queues.delete(id));
}
