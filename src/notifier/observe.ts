import { type Origin, platform } from '../platform/platform.ts';
import type { Agent } from '../agents/agent.ts';
import { findAgent } from '../agents/list.ts';
import { NAME_SIZE, tidyDetail, tidyText } from '../message/tidy.ts';
import type { AgentObservation, Observation } from '../sessions/event.ts';
import { isAgentSession, type Session } from '../sessions/session.ts';
import { attempt } from '../system/errors.ts';

/** What each session's terminal and agent show now. Where that fails they show nothing, and the rules then notify. */
export async function observe(wanted: readonly Session[], all: readonly Session[]): Promise<Observation[]> {
  // A window is looked up once for each event, as a tab can be dragged to another.
  const origins = wanted.map((session) =>
    placedAt.get(session.key) === session.lastEventAt
      ? session.origin
      : platform.withCurrentWindow(session.origin, session.project),
  );
  placedAt = new Map(all.map((one) => [one.key, wanted.includes(one) ? one.lastEventAt : placedAt.get(one.key)]));
  await Promise.allSettled(wanted.map((session, index) => recoverTitle(session, origins[index]!)));
  const inTerminal = await platform.observeTerminals(
    origins,
    all.map(({ origin }) => origin),
  );

  return wanted.map((session, index) => {
    const origin = origins[index]!;
    const { title = '', inputAt, ...terminal } = attempt(() => inTerminal(origin)) ?? {};
    const agent = terminal.isGone ? undefined : nearAgentOf(session);
    return {
      ...terminal,
      // Only its own machine can tell that it has ended.
      ...(session.far && { isGone: session.far.isOutOfReach ? undefined : false, isTerminalClosed: undefined }),
      idleMs: inputAt === undefined || !Number.isFinite(inputAt) ? undefined : Date.now() - inputAt,
      ...(origin !== session.origin && { origin }),
      ...attempt(() => tidied(agent?.observe?.(session, title) ?? {})),
    };
  });
}

async function recoverTitle(session: Session, origin: Origin): Promise<void> {
  const isAfterHook = origin !== session.origin;
  // An agent that shows its dialog starts no PowerShell.
  if (!isAfterHook && session.observed.state === 'waiting') return;
  const agent = nearAgentOf(session);
  const standIn = (): string | undefined => agent?.standInTitle?.(session, isAfterHook);
  await platform.windows?.recoverTitle(origin, { isAfterHook, standIn });
}

/** The agent whose files and processes may be read here. */
export const nearAgentOf = (session: Session): Agent | undefined =>
  isAgentSession(session) && !session.far ? findAgent(session.agent?.id) : undefined;

let placedAt = new Map<string, number | undefined>();

const tidied = ({ requests, failure, answer, task, ...rest }: AgentObservation): AgentObservation => ({
  ...rest,
  requests: requests?.map((request) => ({ ...request, detail: tidyDetail(request.detail) })),
  failure: failure && tidyDetail(failure),
  answer: answer && tidyDetail(answer),
  task: task && tidyText(task, NAME_SIZE),
});
