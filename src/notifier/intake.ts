// The one door for an agent's text: past it, everything is masked and bounded.
import type { Agent } from '../agents/agent.ts';
import { findAgent } from '../agents/list.ts';
import { fields, type Payload } from '../agents/payload.ts';
import { type SessionEvent, isAlert, type AgentEvent } from '../sessions/event.ts';
import type { Origin } from '../platform/platform.ts';
import { SAMPLE_PREFIX } from '../agents/samples.ts';
import { type Hook, PAYLOAD_LIMIT } from '../transport/protocol.ts';
import { attempt } from '../system/errors.ts';
import { NAME_SIZE, tidyDetail, tidyText } from '../message/tidy.ts';
import { logEvent } from '../channels/log.ts';
import { projectOf } from './project.ts';

const LONGEST_PATH = 1024;
const LONGEST_ID = 128;

/** Undefined, with a line in the log, where the hook has nothing to tell. */
export function takeIn({ agent: id, event, payload }: Hook, origin: Origin): SessionEvent | undefined {
  const agent = findAgent(id);
  const note = (text: string): undefined =>
    void logEvent({ agent: agent?.name, event: tidyText(event, NAME_SIZE), note: text });
  if (!agent) return note('ignored: not from a known agent');

  const parsed = parsePayload(payload);
  if (parsed) {
    const signal = agent.translate(event, parsed);
    return signal ? sessionEventOf(signal, origin, agent) : note('ignored: nothing to tell');
  }
  const start = new TextDecoder().decode(payload.subarray(0, 16_384));
  if (!start.trimStart().startsWith('{')) return note(`ignored: the input is ${payload.length ? 'not JSON' : 'empty'}`);
  note(`the event is ${payload.length > PAYLOAD_LIMIT ? 'over 32 MB' : 'cut short'}, so its details are left out`);
  return plainEvent(agent, event, leadingFields(start), origin);
}

export const parsePayload = (payload: Buffer): Payload | undefined =>
  payload.length > PAYLOAD_LIMIT ? undefined : attempt(() => fields(JSON.parse(new TextDecoder().decode(payload))));

/** An alert with no request, for an event whose payload is lost or too large. */
export function plainEvent(agent: Agent, event: string, known: Payload, origin: Origin): SessionEvent | undefined {
  const kind = agent.events[event];
  const { sessionId = `process-${origin.pid}`, cwd = String(known.cwd ?? '') } = agent.translate(event, known) ?? {};
  return kind && sessionEventOf({ kind, sessionId, cwd }, origin, agent);
}

/** The short strings at the start of a JSON object, where agents put the session and the folder. */
function leadingFields(start: string): Payload {
  const pairs = [...start.matchAll(/"(\w+)"\s*:\s*("(?:[^"\\]|\\.){0,1024}")/g)].toReversed();
  return Object.fromEntries(pairs.map(([, name, value = '']) => [name, attempt(() => JSON.parse(value))]));
}

export function sessionEventOf(signal: AgentEvent, origin: Origin, agent?: Agent): SessionEvent {
  const cwd = signal.cwd.slice(0, LONGEST_PATH);
  return {
    ...signal,
    ...projectOf(cwd),
    ...(agent && { agent: { id: agent.id, name: agent.name } }),
    ...(signal.title && { title: tidyText(signal.title, 2 * NAME_SIZE) }),
    sessionId: signal.sessionId.slice(0, LONGEST_ID),
    transcript: signal.transcript?.slice(0, LONGEST_PATH),
    request: signal.request && tidyDetail(signal.request),
    // For a sample, the agent is not running to do its part.
    leftToAgent:
      isAlert(signal.kind) && !signal.sessionId.startsWith(SAMPLE_PREFIX)
        ? agent?.ownChannel?.(origin, cwd)
        : undefined,
    cwd,
    origin: agent?.hidesTerminal?.(origin) ? { env: {} } : origin,
  };
}

export async function withLateRequest(sessionEvent: SessionEvent): Promise<SessionEvent> {
  const request = await findAgent(sessionEvent.agent?.id)?.lateRequest?.(sessionEvent);
  return request ? { ...sessionEvent, request: tidyDetail(request) } : sessionEvent;
}
