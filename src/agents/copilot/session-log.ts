// Copilot's undocumented log of a session has what its payloads leave out. All here does without it.
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import type { Activity } from '../../alert.ts';
import type { Session } from '../../attention/session.ts';
import { fields, type Payload, text } from '../payload.ts';
import { recordsFromEnd } from '../transcript.ts';

export const copilotFile = (...parts: string[]): string =>
  join(process.env.COPILOT_HOME || join(homedir(), '.copilot'), ...parts);

export const logOf = (sessionId: string): string => copilotFile('session-state', basename(sessionId), 'events.jsonl');

/** The newest record of this turn that has one of these types. */
function latest(log: string, ...types: string[]): { type: string; data: Payload } | undefined {
  for (const record of recordsFromEnd(log)) {
    const type = text(record.type);
    if (types.includes(type)) return { type, data: fields(record.data) };
    if (type === 'user.message') break;
  }
  return undefined;
}

export const lastAnswer = (log: string): string => text(latest(log, 'assistant.message')?.data.content);

export function pendingQuestion(log: string): string {
  const { question, message } = fields(latest(log, 'tool.execution_start')?.data.arguments);
  return text(question) || text(message);
}

export function activity({ state, notice, transcript = '' }: Session): Activity | undefined {
  if (state !== 'waiting') return undefined;
  const [opens, closes] =
    notice?.kind === 'question'
      ? ['tool.execution_start', 'tool.execution_complete']
      : ['permission.requested', 'permission.completed'];
  const last = latest(transcript, opens, closes);
  if (!last) return undefined;
  if (last.type === opens) return 'waiting';
  return /denied|cancel/.test(text(fields(last.data.result).kind)) ? 'idle' : 'working';
}
