// What a session's title, process and window say has happened, where its agent fires no event.
import type { ShownState } from './event.ts';
import { raise } from './raise.ts';
import { HEADLESS_EXIT_MS } from './receive.ts';
import { isAgentSession, newNotice, type Alert, type Session, UNKNOWN_REQUEST } from './session.ts';
import { type Board, closeNotice, type Effect, endSession, type Observation, type World } from './world.ts';

/** An agent shows its dialog only when all its hooks have ended, so until then its title tells of the past. */
const SIGN_DELAY_MS = 5000;
/** Just after a prompt, an agent's files may still end in the failure of the turn before. */
const FILE_DELAY_MS = 1000;
/** Time enough to see that a turn has ended. */
const GLANCE_MS = 1500;
const SCRIPT_CLOSE_MS = 800;
/** For sessions whose end cannot be seen. */
const FORGET_MS = 12 * 3600_000;

export function observe(board: Board, session: Session, world: World): Effect[] {
  const sight = world.sightOf(session);
  const age = world.now - session.since;
  if (age > FORGET_MS && (sight.isGone !== false || !isAgentSession(session)))
    return endSession(board, session, 'it is old');
  if (!isAgentSession(session)) return noteVisit(session, sight, world);

  // A terminal that closes with the turn's end was the script's, such as a scheduled task's. Nobody saw the result.
  if (sight.isTerminalClosed && session.state === 'done' && !session.notice?.isConfirmed && age < SCRIPT_CLOSE_MS) {
    Object.assign(session, { hasEnded: true, origin: { env: {} } });
    return [];
  }
  if (sight.isTerminalClosed) return endSession(board, session, 'the terminal was closed');
  if (sight.isGone && !session.hasEnded) {
    if (session.state !== 'done' || age >= HEADLESS_EXIT_MS) return endSession(board, session, 'the agent has exited');
    session.hasEnded = true;
  }
  if (sight.failure && session.state !== 'done' && age >= FILE_DELAY_MS) {
    const { key: sessionId, cwd, project, origin } = session;
    return raise(
      board,
      session,
      { kind: 'failed', request: sight.failure, sessionId, cwd, project, origin },
      world.now,
    );
  }
  const effects = [
    ...(session.hasEnded ? [] : follow(session, sight.activity, world.now)),
    ...noteVisit(session, sight, world),
  ];
  return session.hasEnded && !session.notice ? [...effects, ...endSession(board, session, '')] : effects;
}

const STATES = { waiting: 'waiting', working: 'working', idle: 'done' } as const;

function follow(session: Session, activity: ShownState | undefined, now: number): Effect[] {
  const { notice, state, since } = session;
  const hasChanged = activity !== session.activity;
  session.activity = activity;
  if (!activity) return [];
  if (STATES[activity] === state) {
    if (notice) notice.isConfirmed = true;
    return [];
  }
  const mayLag = now - since < SIGN_DELAY_MS;
  // With no notice, a change counts, and a dialog that stays: another request was open beside the one that has ended.
  if (notice ? !notice.isConfirmed && mayLag : !hasChanged && (mayLag || activity !== 'waiting')) return [];

  const late = session.unconfirmed;
  session.unconfirmed = state === 'waiting' && !notice?.isConfirmed ? notice : undefined;
  Object.assign(session, { state: STATES[activity], since: now });
  if (activity !== 'waiting') return closeNotice(session, state === 'waiting' ? 'it was answered' : 'a new turn began');
  session.notice = {
    ...(late ?? newNotice('approval', UNKNOWN_REQUEST, now)),
    isDue: true,
    isConfirmed: true,
    isFromSign: !late,
  };
  return [];
}

function noteVisit(session: Session, sight: Observation, { isLocked }: World): Effect[] {
  const { notice, since } = session;
  if (!notice || isLocked || !hasBeenThere(notice, since, sight)) return [];
  return attend(session, 'the user has been there');
}

function hasBeenThere(notice: Alert, since: number, { isInFront, isSelected, inputAt = 0 }: Observation): boolean {
  if (isInFront || isSelected) return inputAt > Math.max(since, notice.shownAt ?? 0);
  // The user watched it end, and then went elsewhere by their own hand.
  return notice.heldBy === 'quiet.whenLooking' && inputAt > since + GLANCE_MS;
}

/** A click or a visit. It ends a result; a request stays open, but is neither repeated nor pushed. */
export function attend(session: Session, reason: string): Effect[] {
  if (session.state !== 'waiting') return closeNotice(session, reason);
  // One that is still held has yet to be shown, and to be missed.
  if (session.notice?.shownAt !== undefined) session.notice.isAttended = true;
  return [];
}
