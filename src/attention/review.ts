// What is due: a first toast, a reminder, a push, or the summary after a pause.
import { type Config, hasPushDestination } from '../config/schema.ts';
import { observe } from './observe.ts';
import { holdingRule, pause, silencingRule } from './quiet.ts';
import { byUrgency, isAgentSession, type Notice, type Session } from './session.ts';
import { type Board, type Effect, withdrawToast, type World } from './world.ts';

/** When each reminder comes, in multiples of `remind.afterSeconds`. */
const REMINDERS = [1, 5];
const SHARED_SOUND_MS = 10_000;

/** Looks at every session. */
export function review(board: Board, world: World, config: Config): Effect[] {
  const observed = board.sessions.flatMap((session) => observe(board, session, world));
  const resumed = resume(board, world, config);
  return [...observed, ...resumed, ...board.sessions.flatMap((session) => due(board, session, world, config))];
}

/** What one session's notice calls for now. */
export function due(board: Board, session: Session, world: World, config: Config): Effect[] {
  const { notice } = session;
  if (!notice) return [];
  const shown = notice.isDue ? present(session, notice, world, config) : remind(board, session, notice, world, config);
  if (!isPushDue(session, notice, world, config)) return shown;
  notice.isPushed = true;
  return [...shown, { type: 'push', session, notice }];
}

function present(session: Session, notice: Notice, world: World, config: Config): Effect[] {
  const [rule, earlierRule] = [holdingRule(session, notice, world, config), notice.heldBy];
  notice.heldBy = rule;
  if (rule) {
    if (silencingRule(session, notice, config)) notice.isDue = false;
    const outdated = notice.shownAt === undefined ? withdrawToast(session, 'it is out of date') : [];
    return rule === earlierRule ? [] : [...outdated, { type: 'hold', session, notice, rule }];
  }
  const withSound = notice.shownAt === undefined;
  Object.assign(notice, { isDue: false, shownAt: notice.shownAt ?? world.now });
  session.hasToast = true;
  return [{ type: 'show', session, notice, withSound }];
}

function remind(board: Board, session: Session, notice: Notice, world: World, config: Config): Effect[] {
  const afterMs = config['remind.afterSeconds'] * 1000;
  const dueAt = (notice.shownAt ?? Infinity) + afterMs * (REMINDERS[notice.reminders] ?? Infinity);
  const isKnownOpen = session.state === 'waiting' && session.activity === 'waiting';
  if (!afterMs || world.now < dueAt || !isKnownOpen || notice.isAttended) return [];
  if (holdingRule(session, notice, world, config)) return [];

  // After a sleep both may be overdue, and one will do.
  notice.reminders = REMINDERS.filter((times) => world.now >= notice.shownAt! + afterMs * times).length;
  session.hasToast = true;
  const withSound = world.now - (board.lastReminderSoundAt ?? -Infinity) > Math.min(SHARED_SOUND_MS, afterMs);
  if (withSound) board.lastReminderSoundAt = world.now;
  return [{ type: 'show', session, notice, withSound, isReminder: true }];
}

export const awaitsPush = (session: Session, notice: Notice, config: Config): boolean =>
  !notice.isPushed &&
  !notice.isAttended &&
  (isAgentSession(session) || notice.kind === 'message') &&
  hasPushDestination(config);

function isPushDue(session: Session, notice: Notice, world: World, config: Config): boolean {
  if (!awaitsPush(session, notice, config)) return false;
  const rule = holdingRule(session, notice, world, config);
  const afterMs = config['push.afterSeconds'] * 1000;
  if (rule) return afterMs === 0 && rule === 'quiet.whenLooking';
  return notice.shownAt !== undefined && (world.isLocked || world.now - notice.shownAt >= afterMs);
}

/** At the end of a pause one toast says who still waits. What finished meanwhile is on the board. */
function resume(board: Board, world: World, config: Config): Effect[] {
  const held = board.sessions.flatMap(({ notice }) =>
    notice?.heldBy === 'snooze' || notice?.heldBy === 'quiet.hours' ? notice : [],
  );
  const wasPaused = board.isPaused || held.length > 0;
  board.isPaused = pause(world, config) !== undefined;
  if (board.isPaused || !wasPaused) return [];

  for (const notice of held) Object.assign(notice, { isDue: false, heldBy: undefined });
  const isWaiting = (session: Session): boolean =>
    isAgentSession(session) && session.state === 'waiting' && !silencingRule(session, session.notice!, config);
  const waiting = board.sessions.filter(isWaiting).toSorted(byUrgency);
  const [session] = waiting;
  if (!session) return [];
  for (const { notice } of waiting) Object.assign(notice!, { isDue: false, shownAt: world.now });
  session.hasToast = true;
  return [{ type: 'summary', session, waiting }];
}
