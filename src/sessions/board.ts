// The rules that look at more than one session.
import { advance, type Input } from './advance.ts';
import { alertOf, audibleSubjects, type Moment, signatureOf } from './alerts.ts';
import { isRequest, type SessionEvent } from './event.ts';
import type { Mirrored } from './mirror.ts';
import { byUrgency, type Effect, isAgentSession, isLive, newSession, type Session, sessionKey } from './session.ts';

export interface Board {
  sessions: Session[];
  isPaused?: boolean;
  /** The sessions that the summary after the last pause names, each with what it says of them. */
  summary?: { id: string; signature: string }[];
  lastReminderSoundAt?: number;
}

const MOST_SESSIONS = 200;
const BURST_MS = 60_000;
const SHARED_SOUND_MS = 10_000;

export function move(board: Board, key: string, input: Input, moment: Moment): Effect[] {
  const index = board.sessions.findIndex((session) => session.key === key);
  if (index < 0) return [];
  const { session, effects } = advance(board.sessions[index]!, input, moment);
  board.sessions[index] = session;
  return effects;
}

/** Returns why the event was left out, if it was. `freshId` is used where the session is new. */
export function receive(board: Board, event: SessionEvent, freshId: string, moment: Moment): string | undefined {
  const { kind, origin } = event;
  const key = sessionKey(event);
  if (!board.sessions.some((session) => session.key === key)) {
    if (kind === 'end') return 'the session is not known';
    if (!isRequest(kind) && isNested(board, event)) return 'another agent runs it';
    board.sessions.push(newSession(key, event, freshId, moment.now));
  }
  for (const other of board.sessions) {
    if (event.replacesSession && other.key !== key && origin.pid && other.origin.pid === origin.pid)
      other.endReason = 'a new session took its place';
  }
  move(board, key, { event }, moment);
  if (kind === 'done' || kind === 'failed') joinBurst(board, key, moment.now);
  return undefined;
}

/** Takes what a link tells of a session. */
export function receiveMirrored(board: Board, key: string, mirrored: Mirrored, freshId: string, moment: Moment): void {
  if (typeof mirrored === 'object' && !board.sessions.some((session) => session.key === key))
    board.sessions.push(newSession(key, { ...mirrored.far, origin: mirrored.link.origin }, freshId, moment.now));
  move(board, key, { mirrored }, moment);
}

/** An agent's own command has started this one. With a terminal of its own, it is a person's. */
const isNested = ({ sessions }: Board, event: SessionEvent): boolean =>
  isAgentSession(event) &&
  sessions.some(
    ({ origin: { pid, tty, daemon }, state, ...session }) =>
      isAgentSession(session) &&
      state !== 'done' &&
      event.ancestors?.includes(daemon ?? pid ?? 0) &&
      (event.origin.tty ?? tty) === tty,
  );

/** A script that loops over an agent makes a session for each turn. They share one notification, sound and push. */
function joinBurst({ sessions }: Board, key: string, now: number): void {
  const session = sessions.find((one) => one.key === key)!;
  const { result } = session;
  const earlier = sessions.find(
    (other) =>
      other !== session &&
      other.result?.isFinal &&
      !other.result.isDismissed &&
      other.result.kind === result?.kind &&
      now - other.result.at < BURST_MS &&
      isSameScript(other, session),
  );
  if (!result || !earlier?.result || session.shown) return;
  const { shownAt, isPushed, turns } = earlier.result;
  Object.assign(result, { shownAt, isPushed, turns: turns + 1 });
  [session.id, earlier.id, session.shown, earlier.shown] = [earlier.id, session.id, earlier.shown, undefined];
  earlier.result.isDismissed = true;
  if (earlier.hasEnded) earlier.endReason = 'it joined a burst';
}

function isSameScript(earlier: Session, session: Session): boolean {
  const isAlike =
    [earlier, session].every(isAgentSession) &&
    !earlier.far &&
    earlier.agent?.id === session.agent?.id &&
    earlier.cwd === session.cwd;
  const [one, other] = [earlier, session].map(({ origin }) => origin.tty ?? origin.shell?.pid);
  if (!isAlike || (one ?? other)) return isAlike && one === other;
  // With no terminal to go by, two that live side by side are two users of the folder.
  return !isLive(earlier) || (earlier.origin.pid !== undefined && earlier.origin.pid === session.origin.pid);
}

/** Lets time pass for these sessions, and returns what is due. */
export function review(board: Board, keys: readonly string[], moment: Moment): Effect[] {
  for (const old of board.sessions.toSorted(byUrgency).slice(MOST_SESSIONS))
    old.endReason = 'there are too many sessions';
  const isResuming = board.isPaused && !moment.pause;
  board.isPaused = moment.pause !== undefined;
  // At a pause's end the sessions are first brought up to date as if it still held, so that one summary covers them.
  const paused: Moment = isResuming ? { ...moment, pause: 'snooze' } : moment;
  const moving = board.sessions.filter(({ key, endReason }) => isResuming || endReason || keys.includes(key));
  const effects = moving.flatMap(({ key }) => move(board, key, 'time', paused));
  board.sessions = board.sessions.filter(({ endReason }) => !endReason);
  const summary = isResuming ? summarise(board, moment) : shrinkSummary(board, moment);
  return [
    ...effects.filter(({ type }) => !isResuming || type !== 'hold').map((effect) => shareSound(board, effect, moment)),
    ...summary,
  ];
}

/** Reminders that are due together make one sound. */
function shareSound(board: Board, effect: Effect, { now, config }: Moment): Effect {
  if (effect.type !== 'show' || effect.waitedMs === undefined) return effect;
  const gap = Math.min(SHARED_SOUND_MS, config['remind.afterSeconds'] * 1000);
  if (now - (board.lastReminderSoundAt ?? -Infinity) <= gap) return { ...effect, withSound: false };
  board.lastReminderSoundAt = now;
  return effect;
}

/** One notification says who still waits, and which turns ended meanwhile. */
function summarise(board: Board, moment: Moment): Effect[] {
  const { now, config } = moment;
  const isListed = (session: Session): boolean =>
    audibleSubjects(session, config).some(
      (subject) => subject !== session.result || (subject.shownAt === undefined && !subject.isAttended),
    );
  const members = board.sessions.filter((session) => isAgentSession(session) && isListed(session)).toSorted(byUrgency);
  const subjects = members.flatMap((session) => audibleSubjects(session, config));
  for (const subject of subjects) subject.shownAt = now;
  for (const { result } of board.sessions) if (result?.shownAt !== undefined) result.isPushed = true;
  for (const session of members) {
    const isSummarised = session.shown === undefined || session.isSummarised;
    Object.assign(session, { shown: signatureOf(session, config), isSummarised, heldBy: undefined });
  }
  return showSummary(
    board,
    members,
    subjects.some(({ isAttended }) => !isAttended),
    moment,
  );
}

/** The summary is the only notification of most of its members, so it follows those who remain. */
function shrinkSummary(board: Board, moment: Moment): Effect[] {
  const { summary = [], sessions } = board;
  const remaining = summary.flatMap(
    ({ id, signature }) => sessions.find((one) => one.id === id && one.shown === signature) ?? [],
  );
  return remaining.length < summary.length && !moment.pause ? showSummary(board, remaining, false, moment) : [];
}

function showSummary(board: Board, sessions: Session[], withSound: boolean, { now, config }: Moment): Effect[] {
  board.summary = sessions.map(({ id, shown = '' }) => ({ id, signature: shown }));
  const [session] = sessions;
  if (!session) return [];
  session.isSummarised = false;
  const members = sessions.map((one) => ({ session: one, alert: alertOf(one, audibleSubjects(one, config), now) }));
  return [{ type: 'summary', session, members, withSound }];
}
