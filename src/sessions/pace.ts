import type { Config } from '../config/schema.ts';
import { awaitsPush, awaitsReminder } from './review.ts';
import { isAgentSession, type Session } from './session.ts';

const JUST_RAISED_MS = 2000;
const ENDED_WATCH_MS = 3600_000;
const LONGEST_TURN_MS = 8 * 3600_000;

/** How soon a session needs another look. Infinity where it needs none. */
export function nextLookMs(session: Session, now: number, config: Config): number {
  const { notice, since, hasEnded, activity, origin } = session;
  const isUnseeable =
    !isAgentSession(session) || origin.pid === undefined || (hasEnded && now - since > ENDED_WATCH_MS);
  if (isUnseeable) {
    // A turn may fail with no event, which only its transcript then tells.
    const mayFail = session.state === 'working' && session.transcript && now - since < LONGEST_TURN_MS;
    if (!notice) return mayFail ? 5000 : Infinity;
    const isPending =
      notice.isDue ||
      (notice.shownAt && awaitsPush(session, notice, config)) ||
      awaitsReminder(session, notice, config);
    return isPending || (isAgentSession(session) && now - since < JUST_RAISED_MS) ? 1000 : Infinity;
  }
  // A quick answer must not slip between two looks before its dialog has been seen.
  if (notice) return !notice.isConfirmed && now - since < JUST_RAISED_MS ? 150 : 1000;
  // Only a title can tell of a request with no hook. Without one, all there is to see is the session's end.
  return activity || now - since < 30_000 ? 1500 : 15_000;
}
