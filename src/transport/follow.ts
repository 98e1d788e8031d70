import { setTimeout as sleep } from 'node:timers/promises';
import { readAddress } from './address.ts';
import { ownIdentity } from './identity.ts';
import { isInstalled } from './installed.ts';
import { post } from './post.ts';
import type { BoardState, Surface } from './protocol.ts';
import { startNotifier } from './start.ts';

const LONGEST_PAUSE_MS = 5000;

/**
 * Follows the board until `signal` aborts, through the notifier's restarts. `onBoard` gets undefined while there is
 * no notifier. With a `surface`, the requests come with buttons.
 */
export async function followBoard(
  surface: Surface | undefined,
  onBoard: (board: BoardState | undefined) => void,
  signal: AbortSignal,
): Promise<void> {
  let wasInstalled = false;
  for (let pauseMs = 25; !signal.aborted; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
    // A follower that outlives an uninstall must not bring the notifier and its folder back.
    const isStillInstalled = isInstalled();
    wasInstalled ||= isStillInstalled;
    const hasHeard = await followRunning(surface, onBoard, signal);
    if (signal.aborted) return;
    if (hasHeard) onBoard(undefined);
    // One that has just stopped may be making way for an upgrade or an uninstall.
    if (hasHeard) pauseMs = 1000;
    else if (isStillInstalled || !wasInstalled) startNotifier();
    await sleep(pauseMs, undefined, { signal }).catch(() => undefined);
  }
}

/** Follows the notifier that runs now, until it stops. False where there was none. */
export async function followRunning(
  surface: Surface | undefined,
  onBoard: (board: BoardState) => void,
  signal: AbortSignal,
): Promise<boolean> {
  let hasHeard = false;
  const address = readAddress();
  const onLine = (line: string): void => ((hasHeard = true), onBoard(JSON.parse(line) as BoardState));
  const options = { greetingMs: 1000, ...(surface && ownIdentity()), onLine, signal };
  if (address) await post(address, '/stream/board', JSON.stringify({ surface }), options);
  return hasHeard;
}
