// The one door for an agent's text: past it, everything is masked and bounded.
import { type Origin, platform } from '../platform/platform.ts';
import { busEnv } from '../platform/variables.ts';
import { randomUUID } from 'node:crypto';
import type { Agent } from '../agents/agent.ts';
import { findAgent } from '../agents/list.ts';
import { fields, type Payload } from '../agents/payload.ts';
import { type SessionEvent, isRequest, isResult, type AgentEvent } from '../sessions/event.ts';
import { isLive, type Session, sessionKey } from '../sessions/session.ts';
import { testOf } from '../agents/samples.ts';
import { type Hook, PAYLOAD_LIMIT } from '../transport/protocol.ts';
import { attempt } from '../system/errors.ts';
import { NAME_SIZE, tidyDetail, tidyText } from '../message/tidy.ts';
import { logEvent } from '../channels/log.ts';
import { placeOf } from './project.ts';

const LONGEST_PATH = 1024;
const LONGEST_ID = 128;

/** Undefined, with a line in the log, where the hook has nothing to tell. */
export function takeIn({ agent: agentId, event, payload, id }: Hook, origin: Origin): SessionEvent | undefined {
  const agent = findAgent(agentId);
  const ignore = (text: string): undefined =>
    void logEvent({ agent: agent?.name, event: tidyText(event, NAME_SIZE), note: text });
  if (!agent) return ignore('ignored: not from a known agent');

  const parsed = parsePayload(payload);
  if (parsed) {
    const translated = agent.translate(event, parsed, origin);
    if (!translated) return ignore('ignored: nothing to tell');
    return { ...sessionEventOf(translated, origin, agent, testOf(parsed)), ...(id && { id: id.slice(0, LONGEST_ID) }) };
  }
  const start = new TextDecoder().decode(payload.subarray(0, 16_384));
  if (!start.trimStart().startsWith('{'))
    return ignore(`ignored: the input is ${payload.length ? 'not JSON' : 'empty'}`);
  ignore(`the event is ${payload.length > PAYLOAD_LIMIT ? 'over 32 MB' : 'cut short'}, so its details are left out`);
  return plainEvent(agent, event, leadingFields(start), origin);
}

export const parsePayload = (payload: Buffer): Payload | undefined =>
  payload.length > PAYLOAD_LIMIT ? undefined : attempt(() => fields(JSON.parse(new TextDecoder().decode(payload))));

/** An alert with no request, for an event whose payload is lost or too large. */
export function plainEvent(agent: Agent, event: string, known: Payload, origin: Origin): SessionEvent | undefined {
  const kind = agent.events[event];
  const { sessionId = `process-${origin.pid}`, cwd = String(known.cwd ?? '') } =
    agent.translate(event, known, origin) ?? {};
  return kind && sessionEventOf({ kind, sessionId, cwd }, origin, agent);
}

/** The short strings at the start of a JSON object, where agents put the session and the folder. */
function leadingFields(start: string): Payload {
  const pairs = [...start.matchAll(/"(\w+)"\s*:\s*("(?:[^"\\]|\\.){0,1024}")/g)].toReversed();
  return Object.fromEntries(pairs.map(([, name, value = '']) => [name, attempt(() => JSON.parse(value))]));
}

export function sessionEventOf(
  event: AgentEvent,
  origin: Origin,
  agent?: Agent,
  test?: SessionEvent['test'],
): SessionEvent {
  const { kind, title, task, detail } = event;
  const cwd = event.cwd.slice(0, LONGEST_PATH);
  return {
    ...event,
    ...placeOf(cwd),
    id: randomUUID(),
    agent: agent && { id: agent.id, name: agent.name },
    test,
    title: title && tidyText(title, 2 * NAME_SIZE),
    task: task && tidyText(task, NAME_SIZE),
    detail: detail && tidyDetail(detail),
    sessionId: event.sessionId.slice(0, LONGEST_ID),
    turnId: event.turnId?.slice(0, LONGEST_ID),
    subagent: event.subagent?.slice(0, LONGEST_ID),
    transcript: event.transcript?.slice(0, LONGEST_PATH),
    // For a test, the agent is not running to do its part.
    leftToAgent: (isRequest(kind) || isResult(kind)) && !test ? agent?.ownChannel?.(origin, cwd) : undefined,
    origin: agent?.hidesTerminal?.(origin) ? { env: busEnv(origin.env), daemon: origin.pid ?? 0 } : origin,
  };
}

export async function withLateDetail(event: SessionEvent): Promise<SessionEvent> {
  const detail = await findAgent(event.agent?.id)?.lateDetail?.(event);
  return detail ? { ...event, detail: tidyDetail(detail) } : event;
}

/** Only a session's first event needs them, and only beside another session. */
export function withAncestors(event: SessionEvent, sessions: readonly Session[]): SessionEvent {
  const { pid } = event.origin;
  const isNeeded = sessions.some(isLive) && !sessions.some(({ key }) => key === sessionKey(event));
  if (!isNeeded || !pid) return event;
  const ancestors = platform.ancestorsOf(pid);
  const parent = sessions.find(({ origin }) => origin.pid !== undefined && ancestors.includes(origin.pid));
  const isCommands = findAgent(parent?.agent?.id)?.givesCommandsTerminals;
  return { ...event, ancestors, origin: isCommands ? { ...event.origin, tty: parent?.origin.tty } : event.origin };
}
