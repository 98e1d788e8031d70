// The loop with all that hangs on it: answers, waiting hooks, links and the board's stream.
import { findAgent } from '../agents/list.ts';
import { logAbout } from '../channels/log.ts';
import type { Action } from '../sessions/event.ts';
import { isLive, type Session } from '../sessions/session.ts';
import type { BoardState } from '../transport/protocol.ts';
import { Answers } from './answers.ts';
import { boardRows, requestRows } from './board.ts';
import { BoardStream, type Follower } from './board-stream.ts';
import { canTraceCallers, isUsersLineage } from './callers.ts';
import { discreet, hasIsland, islandState, keepIsland } from './island.ts';
import { FarLinks } from './links/far.ts';
import { NearLinks } from './links/near.ts';
import { listedSessions } from './links/view.ts';
import { WslLinks } from './links/wsl.ts';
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
    offerFor(session, request) {
      if (!canTraceCallers()) return undefined;
      if (session.far) return nearLinks.offerFor(session, request);
      return hooks.offerFor(request.id) ?? findAgent(session.agent?.id)?.answer?.ofRequest?.(session, request.key);
    },
    observe: ({ key }) => loop.refresh(key),
    onEarly: ({ id }) => void loop.showAgain(id),
    onSent(session, { choice }, surface) {
      logAbout(session, 'answer', `${choice}, from the ${surface}`);
      stream.publish();
    },
  });
  const stream = new BoardStream(stateFor);
  const island = keepIsland(() => sessions().some(isLive) && hasIsland());
  const { loop, moment } = startLoop(
    answers,
    () => {
      hooks.review(moment().config['answer.enabled'] && canTraceCallers() ? sessions() : undefined);
      wslLinks.review();
      farLinks.publish();
      island.review();
    },
    (effect) => {
      wslLinks.review();
      return farLinks.handOver(effect);
    },
    () => {
      answers.forgetOld();
      stream.publish();
    },
  );
  const nearLinks: NearLinks = new NearLinks(loop, moment);
  const farLinks: FarLinks = new FarLinks({ loop, answers, moment, act, linksTo: (id) => nearLinks.linksTo(id) });
  const wslLinks: WslLinks = new WslLinks(farLinks, () =>
    loop.isStopped ? [] : listedSessions(sessions(), moment().now),
  );

  function act(id: string, action: Action): Promise<boolean> {
    for (const session of sessions()) if (session.id === id) nearLinks.forward(session, action);
    return loop.act(id, action);
  }

  function stop(): void {
    loop.stop();
    island.stop();
    wslLinks.review();
  }

  function stateFor({ surface, lineage }: Follower): BoardState {
    const isIsland = surface === 'island';
    const { now, config: settings } = moment();
    const config = isIsland ? discreet(settings) : settings;
    const canAnswer = surface !== undefined && isUsersLineage(lineage, sessions());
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

  return { loop, answers, hooks, stream, nearLinks, farLinks, act, stop };
}
