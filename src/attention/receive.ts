// What an agent's event does to its session.
import { isDeepStrictEqual } from 'node:util';
import type { Arrival, Origin } from '../alert.ts';
import {
  isAgentSession,
  isRequest,
  newNotice,
  type Notice,
  type Session,
  sessionKey,
  UNKNOWN_REQUEST,
} from './session.ts';
import { type Board, closeNotice, type Effect, endSession, withdrawToast } from './world.ts';

/** By the agent's clock: parallel calls are milliseconds apart. */
const SIMULTANEOUS_MS = 500;
/** By ours, as their hooks may be slow to start. */
const TOGETHER_MS = 3000;
const MOST_REQUESTS = 20;
const BURST_MS = 60_000;
/** A script's run has exited by then. A session that ends later was quit by its user. */
export const HEADLESS_EXIT_MS = 5000;

/** `freshId` is used where the session is new. */
export function receive(board: Board, arrival: Arrival, now: number, freshId: string): Effect[] {
  const { agent, cwd, project, branch, origin, kind } = arrival;
  const key = sessionKey(arrival);
  let session = board.sessions.find((known) => known.key === key);
  if (kind === 'end') return session ? end(board, session, now) : [];

  const replaced = board.sessions.filter(
    (other) => arrival.replacesSession && other !== session && origin.pid && other.origin.pid === origin.pid,
  );
  const effects = replaced.flatMap((other) => endSession(board, other, 'a new session took its place'));
  if (!session)
    board.sessions.push((session = { id: freshId, key, agent, cwd, project, origin, state: 'done', since: now }));
  const window = origin.pid === session.origin.pid ? session.origin.window : undefined;
  Object.assign(session, {
    cwd,
    project,
    branch,
    origin: { window, ...origin },
    hasEnded: false,
    unconfirmed: undefined,
  });
  session.transcript = arrival.transcript || session.transcript;

  if (kind === 'idle' || kind === 'working') return [...effects, ...carryOn(session, arrival, now)];
  return [...effects, ...raise(board, session, { ...arrival, kind }, now)];
}

function end(board: Board, session: Session, now: number): Effect[] {
  const keepsResult = session.notice && session.state === 'done' && now - session.since < HEADLESS_EXIT_MS;
  if (!keepsResult) return endSession(board, session, 'the session ended');
  session.hasEnded = true;
  return [];
}

function carryOn(
  session: Session,
  { kind, request, startsTurn, sentAt, isBackground }: Arrival,
  now: number,
): Effect[] {
  const { notice } = session;
  // Hooks that run in the background can be overtaken.
  if (notice && sentAt !== undefined && sentAt < notice.sentAt) return [];
  if (isBackground && session.state === 'waiting') return [];
  if (notice && request) {
    // A tool has ended. That answers its own request only: another may be open beside it.
    const open = notice.requests.filter((asked) => asked.text && !isDeepStrictEqual(asked, request));
    if (session.state === 'waiting') session.notice = { ...notice, requests: open };
    if (session.state === 'done' || open.length > 0) return [];
  }
  if (startsTurn) session.turnStartedAt = now;
  const state = kind === 'working' ? 'working' : 'done';
  if (session.state !== state) Object.assign(session, { state, since: now });
  return closeNotice(session, 'the agent went on');
}

function raise(board: Board, session: Session, arrival: Arrival & Pick<Notice, 'kind'>, now: number): Effect[] {
  const { kind, title, request = UNKNOWN_REQUEST, sentAt = now, isRepeat } = arrival;
  const turnMs = isRequest(kind)
    ? undefined
    : (arrival.turnMs ?? (session.turnStartedAt && now - session.turnStartedAt));
  const fresh: Notice = { ...newNotice(kind, request, sentAt), title, turnMs, leftToAgent: arrival.leftToAgent };
  const { notice: open, since } = session;
  const isRecent = now - since < TOGETHER_MS;
  Object.assign(session, { notice: fresh, state: isRequest(kind) ? 'waiting' : 'done', since: now });

  if (isRequest(kind)) {
    if (!open || !isRequest(open.kind) || !isRecent || Math.abs(sentAt - open.sentAt) >= SIMULTANEOUS_MS) return [];
    const isKnown = open.requests.some((asked) => isDeepStrictEqual(asked, request));
    session.notice = isKnown
      ? open
      : { ...open, requests: [...open.requests, request].slice(-MOST_REQUESTS), isDue: true };
    return [];
  }
  if (kind === open?.kind && (isRepeat || isRecent)) {
    session.notice = continued(open, fresh, isRepeat ? 0 : 1);
    return [];
  }
  const earlier = kind === 'done' ? board.sessions.find((other) => isSameBurst(other, session, now)) : undefined;
  if (!earlier) return [];
  // The toast that is up already goes on counting.
  const effects = withdrawToast(session, 'it joined a burst');
  const taken = { id: earlier.id, hasToast: earlier.hasToast, notice: continued(earlier.notice!, fresh, 1) };
  Object.assign(earlier, { id: session.id, hasToast: false, notice: undefined });
  Object.assign(session, taken);
  return effects;
}

/** New words on a notice that has had its sound and its push. */
const continued = ({ shownAt, isPushed, turns }: Notice, fresh: Notice, moreTurns: number): Notice => ({
  ...fresh,
  shownAt,
  isPushed,
  turns: turns + moreTurns,
});

/** A script that loops over an agent makes a session for each turn, all in one folder and one terminal. */
const isSameBurst = (earlier: Session, session: Session, now: number): boolean =>
  earlier !== session &&
  earlier.notice?.kind === 'done' &&
  isAgentSession(earlier) &&
  isAgentSession(session) &&
  earlier.agent?.id === session.agent?.id &&
  earlier.cwd === session.cwd &&
  terminalOf(earlier.origin) === terminalOf(session.origin) &&
  now - earlier.since < BURST_MS;

const terminalOf = ({ tty, shell }: Origin): string | number | undefined => tty ?? shell?.pid;
