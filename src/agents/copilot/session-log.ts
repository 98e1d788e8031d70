// Copilot's undocumented log of a session has what its payloads leave out. All here does without it.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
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

/** Shorter than another agent's hook waits for the notifier, which does nothing else meanwhile. */
const LONGEST_LAG_MS = 500;

/** The log is written some 100 ms after a hook has ended. Until it names that hook, it tells of the past. */
function latestAtHook(log: string, sentAt: number | undefined, type: string): Payload {
  if (!sentAt || !existsSync(dirname(log))) return {};
  for (const deadline = Date.now() + LONGEST_LAG_MS; Date.now() < deadline;) {
    const lastHookAt = Number(fields(latest(log, 'hook.start')?.data.input).timestamp);
    if (lastHookAt >= sentAt) return latest(log, type)?.data ?? {};
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  }
  return {};
}

export const lastAnswer = (log: string, sentAt: number | undefined): string =>
  text(latestAtHook(log, sentAt, 'assistant.message').content);

export function pendingQuestion(log: string, sentAt: number | undefined): string {
  const { question, message } = fields(latestAtHook(log, sentAt, 'tool.execution_start').arguments);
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
