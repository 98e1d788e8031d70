// The one door for an agent's text: past it, everything is masked and bounded.
import type { Agent } from '../agents/agent.ts';
import { findAgent } from '../agents/list.ts';
import { fields, type Payload } from '../agents/payload.ts';
import { type Arrival, isAlert, type Origin, type Signal } from '../alert.ts';
import { SAMPLE_PREFIX } from '../samples.ts';
import { PAYLOAD_LIMIT } from '../client/protocol.ts';
import { attempt } from '../errors.ts';
import { NAME_SIZE, tidyRequest, tidyText } from '../message/tidy.ts';
import { logEvent } from '../records/event-log.ts';
import { projectOf } from './project.ts';

const LONGEST_PATH = 1024;
const LONGEST_ID = 128;

export interface Hook {
  readonly agent: string;
  readonly event: string;
  readonly payload: Buffer;
}

/** Undefined, with a line in the log, where the hook has nothing to tell. */
export function takeIn({ agent: id, event, payload }: Hook, origin: Origin): Arrival | undefined {
  const agent = findAgent(id);
  const note = (text: string): undefined =>
    void logEvent({ agent: agent?.name, event: tidyText(event, NAME_SIZE), note: text });
  if (!agent) return note('ignored: not from a known agent');

  const parsed = parsePayload(payload);
  if (parsed) {
    const signal = agent.translate(event, parsed);
    return signal ? arrivalOf(signal, origin, agent) : note('ignored: nothing to tell');
  }
  const start = new TextDecoder().decode(payload.subarray(0, 16_384));
  if (!start.trimStart().startsWith('{')) return note(`ignored: the input is ${payload.length ? 'not JSON' : 'empty'}`);
  note(`the event is ${payload.length > PAYLOAD_LIMIT ? 'over 32 MB' : 'cut short'}, so its details are left out`);
  return plainArrival(agent, event, leadingFields(start), origin);
}

export const parsePayload = (payload: Buffer): Payload | undefined =>
  payload.length > PAYLOAD_LIMIT ? undefined : attempt(() => fields(JSON.parse(new TextDecoder().decode(payload))));

/** An alert with no request, for an event whose payload is lost or too large. */
export function plainArrival(agent: Agent, event: string, known: Payload, origin: Origin): Arrival | undefined {
  const kind = agent.events[event];
  const { sessionId = `process-${origin.pid}`, cwd = String(known.cwd ?? '') } = agent.translate(event, known) ?? {};
  return kind && arrivalOf({ kind, sessionId, cwd }, origin, agent);
}

/** The short strings at the start of a JSON object, where agents put the session and the folder. */
function leadingFields(start: string): Payload {
  const pairs = [...start.matchAll(/"(\w+)"\s*:\s*("(?:[^"\\]|\\.){0,1024}")/g)].toReversed();
  return Object.fromEntries(pairs.map(([, name, value = '']) => [name, attempt(() => JSON.parse(value))]));
}

export function arrivalOf(signal: Signal, origin: Origin, agent?: Agent): Arrival {
  const cwd = signal.cwd.slice(0, LONGEST_PATH);
  return {
    ...signal,
    ...projectOf(cwd),
    ...(agent && { agent: { id: agent.id, name: agent.name } }),
    ...(signal.title && { title: tidyText(signal.title, 2 * NAME_SIZE) }),
    sessionId: signal.sessionId.slice(0, LONGEST_ID),
    transcript: signal.transcript?.slice(0, LONGEST_PATH),
    request: signal.request && tidyRequest(signal.request),
    // For a sample, the agent is not running to do its part.
    leftToAgent:
      isAlert(signal.kind) && !signal.sessionId.startsWith(SAMPLE_PREFIX)
        ? agent?.ownChannel?.(origin, cwd)
        : undefined,
    cwd,
    origin: agent?.hidesTerminal?.(origin) ? { env: {} } : origin,
  };
}

export async function withLateRequest(arrival: Arrival): Promise<Arrival> {
  const request = await findAgent(arrival.agent?.id)?.lateRequest?.(arrival);
  return request ? { ...arrival, request: tidyRequest(request) } : arrival;
}
