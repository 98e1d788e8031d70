// What is due: a first toast, a reminder or a push.
import { type Config, hasPushDestination } from '../config/schema.ts';
import { observe } from './observe.ts';
import { holdingRule, silencingRule } from './quiet.ts';
import { isAgentSession, type Alert, type Session } from './session.ts';
import { summarise } from './summary.ts';
import { type Board, type Effect, withdrawToast, type World } from './world.ts';

/** When each reminder comes, in multiples of `remind.afterSeconds`. */
const REMINDERS = [1, 5];
const SHARED_SOUND_MS = 10_000;

/** Looks at every session. */
export function review(board: Board, world: World, config: Config): Effect[] {
  const observed = board.sessions.flatMap((session) => observe(board, session, world));
  const resumed = summarise(board, world, config);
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

function present(session: Session, notice: Alert, world: World, config: Config): Effect[] {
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

/** Only a request that is known to be open is repeated. */
export const awaitsReminder = (
  { state, activity }: Session,
  { isAttended, reminders }: Alert,
  config: Config,
): boolean =>
  state === 'waiting' &&
  activity === 'waiting' &&
  !isAttended &&
  reminders < REMINDERS.length &&
  config['remind.afterSeconds'] > 0;

function remind(board: Board, session: Session, notice: Alert, world: World, config: Config): Effect[] {
  const afterMs = config['remind.afterSeconds'] * 1000;
  const dueAt = (notice.shownAt ?? Infinity) + afterMs * (REMINDERS[notice.reminders] ?? Infinity);
  if (world.now < dueAt || !awaitsReminder(session, notice, config)) return [];
  if (holdingRule(session, notice, world, config)) return [];

  // After a sleep both may be overdue, and one will do.
  notice.reminders = REMINDERS.filter((times) => world.now >= notice.shownAt! + afterMs * times).length;
  session.hasToast = true;
  const withSound = world.now - (board.lastReminderSoundAt ?? -Infinity) > Math.min(SHARED_SOUND_MS, afterMs);
  if (withSound) board.lastReminderSoundAt = world.now;
  return [{ type: 'show', session, notice, withSound, isReminder: true }];
}

export const awaitsPush = (session: Session, notice: Alert, config: Config): boolean =>
  !notice.isPushed &&
  !notice.isAttended &&
  (isAgentSession(session) || notice.kind === 'message') &&
  hasPushDestination(config);

function isPushDue(session: Session, notice: Alert, world: World, config: Config): boolean {
  if (!awaitsPush(session, notice, config)) return false;
  const rule = holdingRule(session, notice, world, config);
  const afterMs = config['push.afterSeconds'] * 1000;
  if (rule) return afterMs === 0 && rule === 'quiet.whenLooking';
  return notice.shownAt !== undefined && (world.isLocked || world.now - notice.shownAt >= afterMs);
}
