// What Gemini's payloads leave out, from the end of its transcript.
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

/** How long the turn that ended at `endedAt` took, and the error that ended it. */
export function lastTurn(transcript: string, endedAt = Date.now()): { turnMs?: number; error?: string | undefined } {
  let last: Payload | undefined;
  const error = (): string | undefined => (last?.type === 'error' ? contentOf(last) : undefined);
  for (const record of recordsFromEnd(transcript)) {
    const at = time(record.timestamp);
    // The next prompt may be there already.
    if (at === undefined || at > endedAt) continue;
    if (record.type !== 'info') last ??= record;
    if (record.type === 'user' && contentOf(record)) return { turnMs: endedAt - at, error: error() };
  }
  return { error: error() };
}

/** Tool results are `user` messages too, but have no text. */
const contentOf = ({ content }: Payload): string =>
  text(content) ||
  items(content)
    .map((part) => text(fields(part).text))
    .join('');
