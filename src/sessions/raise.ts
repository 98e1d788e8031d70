// A new alert: a notice of its own, or more of one that has had its sound.
import { isDeepStrictEqual } from 'node:util';
import type { SessionEvent } from './event.ts';
import { isAgentSession, isRequest, newNotice, type Alert, type Session, UNKNOWN_REQUEST } from './session.ts';
import { type Board, type Effect, withdrawToast } from './world.ts';

/** By the agent's clock: parallel calls are milliseconds apart. */
const SIMULTANEOUS_MS = 500;
/** By ours, as their hooks may be slow to start. */
const TOGETHER_MS = 3000;
const REPEAT_MS = 10_000;
const BURST_MS = 60_000;
const MOST_REQUESTS = 20;

export function raise(
  board: Board,
  session: Session,
  sessionEvent: SessionEvent & Pick<Alert, 'kind'>,
  now: number,
): Effect[] {
  const { kind, title, request = UNKNOWN_REQUEST, sentAt = now, leftToAgent } = sessionEvent;
  const turnMs = isRequest(kind)
    ? undefined
    : (sessionEvent.turnMs ?? (session.turnStartedAt && now - session.turnStartedAt));
  const fresh: Alert = { ...newNotice(kind, request, sentAt), title, turnMs, leftToAgent };
  const [open, age] = [session.notice, now - session.since];
  const joined = open && (isRequest(kind) ? joinRequest(open, fresh, age) : joinResult(open, fresh, age, sessionEvent));
  Object.assign(session, { notice: joined ?? fresh, state: isRequest(kind) ? 'waiting' : 'done', since: now });

  const earlier =
    joined || isRequest(kind) ? undefined : board.sessions.find((other) => isSameBurst(other, session, now));
  if (!earlier) return [];
  // The toast that is up already goes on counting.
  const effects = withdrawToast(session, 'it joined a burst');
  const taken = { id: earlier.id, hasToast: earlier.hasToast, notice: continued(earlier.notice!, fresh, 1) };
  Object.assign(earlier, { id: session.id, hasToast: false, notice: undefined });
  Object.assign(session, taken);
  return effects;
}

function joinRequest(open: Alert, fresh: Alert, age: number): Alert | undefined {
  if (!isRequest(open.kind) || age >= TOGETHER_MS) return undefined;
  // The dialog was seen before its hook came.
  if (open.isFromSign) return { ...continued(open, fresh, 0), isConfirmed: true };
  if (Math.abs(fresh.sentAt - open.sentAt) >= SIMULTANEOUS_MS) return undefined;
  if (open.requests.some((asked) => isDeepStrictEqual(asked, fresh.requests[0]))) return open;
  return { ...open, requests: [...open.requests, ...fresh.requests].slice(-MOST_REQUESTS), isDue: true };
}

function joinResult(open: Alert, fresh: Alert, age: number, { isRepeat }: SessionEvent): Alert | undefined {
  if (open.kind !== fresh.kind) return undefined;
  if (isRepeat || (age < REPEAT_MS && isDeepStrictEqual(open.requests, fresh.requests)))
    return continued(open, fresh, 0);
  return age < TOGETHER_MS ? continued(open, fresh, 1) : undefined;
}

/** New words on a notice that has had its sound and its push. */
const continued = ({ shownAt, isPushed, turns }: Alert, fresh: Alert, moreTurns: number): Alert => ({
  ...fresh,
  shownAt,
  isPushed,
  turns: turns + moreTurns,
});

/** A script that loops over an agent makes a session for each turn, all in one folder and one terminal. */
const isSameBurst = (earlier: Session, session: Session, now: number): boolean =>
  earlier !== session &&
  earlier.notice?.kind === session.notice?.kind &&
  isAgentSession(earlier) &&
  isAgentSession(session) &&
  earlier.agent?.id === session.agent?.id &&
  earlier.cwd === session.cwd &&
  now - earlier.since < BURST_MS &&
  isSameScript(earlier, session);

function isSameScript(earlier: Session, session: Session): boolean {
  const [one, other] = [earlier, session].map(({ origin }) => origin.tty ?? origin.shell?.pid);
  if (one ?? other) return one === other;
  // With no terminal to go by, two that live side by side are two users of the folder.
  return earlier.hasEnded === true || (earlier.origin.pid !== undefined && earlier.origin.pid === session.origin.pid);
}
