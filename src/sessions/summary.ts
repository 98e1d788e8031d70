// At the end of a pause, one toast says who still waits.
import type { Config } from '../config/schema.ts';
import { pause, silencingRule } from './quiet.ts';
import { byUrgency, isAgentSession, type Session } from './session.ts';
import type { Board, Effect, World } from './world.ts';

export function summarise(board: Board, world: World, config: Config): Effect[] {
  const held = board.sessions.filter(({ notice }) => notice?.heldBy === 'snooze' || notice?.heldBy === 'quiet.hours');
  const wasPaused = board.isPaused || held.length > 0;
  board.isPaused = pause(world, config) !== undefined;
  if (board.isPaused) return [];
  if (!wasPaused) return shrink(board);

  for (const { notice } of held) notice!.heldBy = undefined;
  for (const { notice, state, hasEnded } of board.sessions) {
    if (!notice || state !== 'done') continue;
    // A result from the pause is old news, and on the board. That of a script is not, so it shows now, silently.
    const isOwed = hasEnded === true && notice.isDue;
    Object.assign(notice, {
      isDue: isOwed,
      isPushed: true,
      shownAt: notice.shownAt ?? (isOwed ? world.now : undefined),
    });
  }
  const isWaiting = (session: Session): boolean =>
    isAgentSession(session) && session.state === 'waiting' && !silencingRule(session, session.notice!, config);
  const waiting = board.sessions.filter(isWaiting).toSorted(byUrgency);
  for (const { notice } of waiting) Object.assign(notice!, { isDue: false, shownAt: world.now });
  return show(
    board,
    waiting,
    waiting.some(({ notice }) => !notice?.isAttended),
  );
}

/** The summary is the toast of the first in it, and the only one of the others, so it follows those who remain. */
function shrink(board: Board): Effect[] {
  const members = board.summarised ?? [];
  const remaining = members.flatMap(({ session, since }) => (session.notice && session.since === since ? session : []));
  return remaining.length < members.length ? show(board, remaining, false) : [];
}

function show(board: Board, waiting: Session[], withSound: boolean): Effect[] {
  board.summarised = waiting.map((session) => ({ session, since: session.since }));
  const [session] = waiting;
  if (!session) return [];
  session.hasToast = true;
  return [{ type: 'summary', session, waiting, withSound }];
}
