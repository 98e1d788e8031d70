import type { AgentEvent } from '../../sessions/event.ts';
import { fields, items, type Payload } from '../payload.ts';
import { isCommand } from '../shared/tool-events.ts';

/** By session, the commands that ran in the background at its last Stop. */
const commands = new Map<string, unknown[]>();

/** A command such as a server never ends. It holds back "finished" for the turn that started it, and no later one. */
export function withoutLeftOvers(event: AgentEvent, payload: Payload): AgentEvent {
  if (event.kind !== 'done') return event;
  const running = items(payload.background_tasks)
    .map(fields)
    .filter(isCommand)
    .map(({ id }) => id);
  const hasNew = running.some((id) => !commands.get(event.sessionId)?.includes(id));
  if (running.length) commands.set(event.sessionId, running);
  else commands.delete(event.sessionId);
  return event.hold === 'command' && !hasNew ? { ...event, hold: undefined } : event;
}
