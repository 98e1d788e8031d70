// The loop with all that hangs on it: answers, waiting hooks and the board's stream.
import { findAgent } from '../agents/list.ts';
import { logAbout } from '../channels/log.ts';
import { isLive, type Session } from '../sessions/session.ts';
import type { BoardState } from '../transport/protocol.ts';
import { Answers } from './answers.ts';
import { boardRows, requestRows } from './board.ts';
import { BoardStream, type Follower } from './board-stream.ts';
import { canTraceCallers, isUsersOwn } from './callers.ts';
import { discreet, hasIsland, islandState, keepIsland } from './island.ts';
import { snoozedUntil } from './snooze.ts';
import type { startLoop as inRealWorld } from './surroundings.ts';
import { WaitingHooks } from './waiting-hooks.ts';

export function startService(startLoop: typeof inRealWorld) {
  const sessions = (): readonly Session[] => loop.board.sessions;
  const hooks = new WaitingHooks(() => void loop.refresh());
  const answers: Answers = new Answers({
    now: () => moment().now,
    config: () => moment().config,
    sessions,
    offerFor: (session, { id, key }) =>
      canTraceCallers()
        ? (hooks.offerFor(id) ?? findAgent(session.agent?.id)?.answer?.ofRequest?.(session, key))
        : undefined,
    isEnding: ({ id }) => hooks.isEnding(id),
    observe: ({ key }) => loop.refresh(key),
    onEarly: ({ id }) => void loop.showAgain(id),
    onSent(session, { choice }, surface) {
      logAbout(session, 'answer', `${choice}, from the ${surface}`);
      stream.publish();
    },
  });
  const stream = new BoardStream(stateFor);
  const island = keepIsland(() => sessions().some(isLive) && hasIsland());
  const { loop, moment } = startLoop(answers, () => {
    hooks.review(moment().config['answer.enabled'] && canTraceCallers() ? sessions() : undefined);
    answers.forgetOld();
    stream.publish();
    island.review();
  });

  function stateFor({ surface, pid }: Follower): BoardState {
    const isIsland = surface === 'island';
    const { now, config: settings } = moment();
    const config = isIsland ? discreet(settings) : settings;
    const canAnswer = surface !== undefined && isUsersOwn(pid, sessions());
    const rows = boardRows(sessions(), Math.round((Date.now() - now) / 1000) * 1000, config).map((row) => {
      const session = sessions().find(({ id }) => id === row.id)!;
      const requests = requestRows(session, config, (request) => ({
        isSent: answers.isSent(request),
        buttons: canAnswer ? answers.buttons(session, request, surface, config['privacy.details']) : [],
      }));
      return { ...row, requests };
    });
    return {
      rows,
      snoozedUntil: snoozedUntil(),
      canAnswer,
      ...(isIsland && { island: islandState(sessions(), moment()) }),
    };
  }

  return { loop, answers, hooks, stream, island };
}
