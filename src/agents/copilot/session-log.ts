// Copilot's undocumented log of a session has what its payloads leave out. All here does without it.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AgentObservation, ObservedState, AgentEvent } from '../../sessions/event.ts';
import type { Detail } from '../../message/detail.ts';
import { openRequests, type Session } from '../../sessions/session.ts';
import { fields, type Payload, text } from '../payload.ts';
import { recordsFromEnd } from '../transcript.ts';

export const copilotFile = (...parts: string[]): string =>
  join(process.env.COPILOT_HOME || join(homedir(), '.copilot'), ...parts);

export const logOf = (sessionId: string): string => copilotFile('session-state', basename(sessionId), 'events.jsonl');

export const hasLog = (log: string): boolean => existsSync(dirname(log));

/** The newest record of this turn that has one of these types. */
function latest(log: string, ...types: string[]): { type: string; data: Payload; agentId: unknown } | undefined {
  for (const record of recordsFromEnd(log)) {
    const type = text(record.type);
    if (types.includes(type)) return { type, data: fields(record.data), agentId: record.agentId };
    if (type === 'user.message') break;
  }
  return undefined;
}

const LATE_KINDS = new Set(['done', 'failed', 'question']);
const LONGEST_LAG_MS = 500;

/** The log is written some 100 ms after a hook has ended. Until it names that hook, it tells of the past. */
export async function lateDetail({ kind, transcript = '', sentAt }: AgentEvent): Promise<Detail | undefined> {
  if (!LATE_KINDS.has(kind) || !sentAt || !hasLog(transcript)) return undefined;
  const isCurrent = (): boolean => Number(fields(latest(transcript, 'hook.start')?.data.input).timestamp) >= sentAt;
  for (let waited = 0; !isCurrent(); waited += await sleep(20, 20)) if (waited >= LONGEST_LAG_MS) return undefined;

  if (kind === 'done') return { action: 'answer', text: text(latest(transcript, 'assistant.message')?.data.content) };
  if (kind === 'failed') {
    const error = failure({ transcript });
    return error ? { action: 'say', text: error } : undefined;
  }
  const { question, message } = fields(latest(transcript, 'tool.execution_start')?.data.arguments);
  return { action: 'say', text: text(question) || text(message) };
}

/** Only the log tells an error that has ended the turn from one that is being retried. */
function failure({ transcript = '' }: Pick<Session, 'transcript'>): string | undefined {
  const last = latest(transcript, 'session.error', 'assistant.turn_start');
  return last?.type === 'session.error' && !last.agentId ? text(last.data.message) : undefined;
}

export function observe(session: Session): AgentObservation {
  const error = session.turn.isWorking ? failure(session) : undefined;
  return { state: stateOf(session), failure: error === undefined ? undefined : { action: 'say', text: error } };
}

function stateOf(session: Session): ObservedState | undefined {
  const { transcript = '' } = session;
  const request = openRequests(session).at(-1);
  if (!request) return undefined;
  const [opens, closes] =
    request.kind === 'question'
      ? ['tool.execution_start', 'tool.execution_complete']
      : ['permission.requested', 'permission.completed'];
  const last = latest(transcript, opens, closes);
  if (!last) return undefined;
  if (last.type === opens) return 'waiting';
  return /denied|cancel/.test(text(fields(last.data.result).kind)) ? 'idle' : 'working';
}
