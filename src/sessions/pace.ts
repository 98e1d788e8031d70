import { awaitsPush, awaitsReminder, type Moment } from './alerts.ts';
import { believedAt, CONFIRM_MS, FRESH_MS } from './requests.ts';
import { isAgentSession, type Session, subjectsOf } from './session.ts';

const JUST_CLAIMED_MS = 1000;
/** Nobody answers or prompts in a window that is behind another, and its coming forward is followed. */
const BEHIND_MS = 4000;
const ENDED_WATCH_MS = 3600_000;
const LONGEST_TURN_MS = 8 * 3600_000;

/** When a session is next observed. Infinity where it need not be. Slow beats are shared, so that one wake serves all. */
export function nextObservationAt(session: Session, moment: Moment): number {
  const { now } = moment;
  const { state, since } = session.observed;
  const every = intervalMs(session, moment);
  const confirmedAt = state === 'waiting' && now < since + CONFIRM_MS ? since + CONFIRM_MS : Infinity;
  const believed = session.requests.map(believedAt).filter((at) => at > now);
  return Math.min(confirmedAt, ...believed, every === Infinity ? every : (Math.floor(now / every) + 1) * every);
}

function intervalMs(session: Session, { now, config }: Moment): number {
  const { requests, result, observed, origin, hasEnded, lastEventAt } = session;
  const claims = [
    ...requests.filter(({ standing, isConfirmed }) => standing !== 'answered' && !isConfirmed),
    ...(result && !result.isFinal ? [result] : []),
  ];
  const age = now - Math.max(...claims.map(({ at }) => at));
  if (isAgentSession(session) && age < FRESH_MS && observed.state) return age < JUST_CLAIMED_MS ? 50 : 250;
  if (result && !result.isFinal) return 1000;

  const subjects = subjectsOf(session);
  const isObservable = origin.pid !== undefined || observed.state !== undefined;
  if (isAgentSession(session) && isObservable && !(hasEnded && now - lastEventAt > ENDED_WATCH_MS)) {
    const isAtRest = session.state !== 'working' && now - Math.max(lastEventAt, session.since) >= FRESH_MS;
    if (isAtRest && observed.isBehind && observed.state !== 'working') return BEHIND_MS;
    if (subjects.length > 0 || observed.state === 'waiting') return 1000;
    // With no state to follow, all there is to see is the session's end.
    return observed.state || now - lastEventAt < 30_000 ? 1000 : 15_000;
  }
  const isOwed = subjects.some((one) => awaitsPush(session, one, config) || awaitsReminder(one, config));
  const isHeld = session.heldBy === 'snooze' || session.heldBy === 'quiet.hours';
  if (now - lastEventAt > LONGEST_TURN_MS && !isHeld) return Infinity;
  if (isHeld || (isOwed && (isAgentSession(session) || !session.agent))) return 1000;
  // A turn may fail with no event, which only its transcript then tells.
  return session.state === 'working' && session.transcript ? 5000 : Infinity;
}
