// What Gemini's payloads leave out, from the end of its transcript.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { attempt } from '../../system/errors.ts';
import { fields, items, type Payload, text, time } from '../payload.ts';
import { recordsFromEnd } from '../transcript.ts';

/** The arguments of the call that waits for the user. */
export function pendingCall(transcript: string, tool: string): Payload {
  for (const record of recordsFromEnd(transcript)) {
    if (record.type === 'user') break;
    const calls = items(record.toolCalls).map(fields);
    const call = calls.find(({ name, result }) => name === tool && !result);
    if (call) return fields(call.args);
  }
  return {};
}

/** The text of the plan that waits for approval, or its file's name where the user keeps plans elsewhere. */
export function pendingPlan(transcript: string, sessionId: string): string {
  const name = basename(text(pendingCall(transcript, 'exit_plan_mode').plan_filename));
  return attempt(() => readFileSync(join(transcript, '..', '..', basename(sessionId), 'plans', name), 'utf8')) ?? name;
}

/** What the records after a time show. Undefined where they show nothing. */
export function stateSince(transcript: string, since: number): 'working' | 'idle' | undefined {
  for (const record of recordsFromEnd(transcript)) {
    const at = time(record.timestamp);
    if (at === undefined) continue;
    if (at <= since) break;
    if (record.type === 'gemini' || (record.type === 'user' && !isContext(record))) return 'working';
    if (record.type === 'error' || /cancelled|stopped/i.test(contentOf(record))) return 'idle';
  }
  return undefined;
}

export function lastPrompt(transcript: string): string | undefined {
  for (const record of recordsFromEnd(transcript)) if (isPrompt(record)) return contentOf(record);
  return undefined;
}

/** Gemini opens a session with a message of its own, in the user's name. */
const isContext = (record: Payload): boolean => contentOf(record).startsWith('<session_context>');
const isPrompt = (record: Payload): boolean => record.type === 'user' && contentOf(record) !== '' && !isContext(record);

/** How long the turn that ended at `endedAt` took, and the error that ended it. */
export function lastTurn(transcript: string, endedAt = Date.now()): { turnMs?: number; error?: string | undefined } {
  let last: Payload | undefined;
  const error = (): string | undefined => (last?.type === 'error' ? contentOf(last) : undefined);
  for (const record of recordsFromEnd(transcript)) {
    const at = time(record.timestamp);
    // The next prompt may be there already.
    if (at === undefined || at > endedAt) continue;
    if (record.type !== 'info') last ??= record;
    if (isPrompt(record)) return { turnMs: endedAt - at, error: error() };
  }
  return { error: error() };
}

/** Tool results are `user` messages too, but have no text. */
const contentOf = ({ content }: Payload): string =>
  text(content) ||
  items(content)
    .map((part) => text(fields(part).text))
    .join('');
