// What an agent's event does to its session.
import { isDeepStrictEqual } from 'node:util';
import type { SessionEvent } from './event.ts';
import { raise } from './raise.ts';
import { type Session, sessionKey } from './session.ts';
import { type Board, closeNotice, type Effect, endSession } from './world.ts';

/** A script's run has exited by then. A session that ends later was quit by its user. */
export const HEADLESS_EXIT_MS = 5000;

/** `freshId` is used where the session is new. */
export function receive(board: Board, sessionEvent: SessionEvent, now: number, freshId: string): Effect[] {
  const { agent, cwd, project, branch, origin, kind } = sessionEvent;
  const key = sessionKey(sessionEvent);
  let session = board.sessions.find((known) => known.key === key);
  if (kind === 'end') return session ? end(board, session, now) : [];

  const replaced = board.sessions.filter(
    (other) => sessionEvent.replacesSession && other !== session && origin.pid && other.origin.pid === origin.pid,
  );
  const effects = replaced.flatMap((other) => endSession(board, other, 'a new session took its place'));
  if (!session)
    board.sessions.push((session = { id: freshId, key, agent, cwd, project, origin, state: 'done', since: now }));
  const window = origin.pid === session.origin.pid ? session.origin.window : undefined;
  // Some agents follow their shell into the project's subfolders.
  const isInside = cwd.startsWith(session.cwd) && /[\\/]/.test(cwd.charAt(session.cwd.length)) && session.cwd !== '';
  if (!isInside) Object.assign(session, { cwd, project });
  Object.assign(session, { branch, origin: { window, ...origin }, hasEnded: false, unconfirmed: undefined });
  session.transcript = sessionEvent.transcript || session.transcript;

  if (kind === 'idle' || kind === 'working') return [...effects, ...carryOn(session, sessionEvent, now)];
  return [...effects, ...raise(board, session, { ...sessionEvent, kind }, now)];
}

function end(board: Board, session: Session, now: number): Effect[] {
  const keepsResult = session.notice && session.state === 'done' && now - session.since < HEADLESS_EXIT_MS;
  if (!keepsResult) return endSession(board, session, 'the session ended');
  session.hasEnded = true;
  return [];
}

function carryOn(
  session: Session,
  { kind, request, startsTurn, sentAt, isBackground }: SessionEvent,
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
