// What Claude Code's transcripts tell of its tool calls, whose ends have no hook.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentObservation } from '../../sessions/event.ts';
import { HOOK_DELAY_MS } from '../../sessions/requests.ts';
import type { Request } from '../../sessions/session.ts';
import { attempt } from '../../system/errors.ts';
import { namesIn } from '../../system/paths.ts';
import { fields, items, type Payload, text, time } from '../payload.ts';
import { toolKey } from '../shared/tool-events.ts';
import { recordsFromEnd } from '../transcript.ts';

const RECENT_RECORDS = 60;
const MOST_KNOWN = 50;

interface Call {
  /** As that of its request. */
  readonly key: string;
  /** Absent while it has no result. */
  readonly endedAt: number | undefined;
}

export const blocksOf = ({ message }: Payload): Payload[] => items(fields(message).content).map(fields);

const subagentsFolder = (transcript: string): string => join(transcript.replace(/\.jsonl$/, ''), 'subagents');

/** By file, as it was last read. A waiting session is observed every second, and its transcript does not change. */
const known = new Map<string, { size: number | undefined; calls: Call[] }>();

/** The newest first. */
function recentCalls(transcript: string, subagent?: string): Call[] {
  const file = subagent ? join(subagentsFolder(transcript), `agent-${subagent}.jsonl`) : transcript;
  const size = attempt(() => statSync(file).size);
  if (known.size > MOST_KNOWN) known.clear();
  if (!known.has(file) || known.get(file)!.size !== size) known.set(file, { size, calls: readCalls(file, subagent) });
  return known.get(file)!.calls;
}

function readCalls(file: string, subagent: string | undefined): Call[] {
  const [calls, ends] = [[] as Call[], new Map<unknown, number>()];
  let count = 0;
  for (const record of recordsFromEnd(file)) {
    for (const { type, id, name, input, tool_use_id } of blocksOf(record)) {
      if (tool_use_id) ends.set(tool_use_id, time(record.timestamp) ?? 0);
      if (type === 'tool_use') calls.push({ key: toolKey(subagent, text(name), fields(input)), endedAt: ends.get(id) });
    }
    if (++count === RECENT_RECORDS) break;
  }
  return calls;
}

/** Each call's end stands for the oldest request like it that was made before then. */
export function endedRequests(transcript: string, requests: readonly Request[]): Request[] {
  const subagents = new Set(requests.map(({ subagent }) => subagent));
  const calls = [...subagents].flatMap((subagent) => recentCalls(transcript, subagent));
  const unmatched = new Set(calls.toSorted((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0)));
  return requests.filter(({ key, sentAt = Infinity }, index) => {
    const end = [...unmatched].find((call) => call.key === key && (call.endedAt ?? 0) >= sentAt);
    if (end) return unmatched.delete(end);
    // A call can end before its hook has come. But the newest request's call may not be in the transcript yet.
    const later = requests.slice(index + 1);
    const alike = calls.filter((call) => call.key === key);
    const running = alike.filter(({ endedAt }) => endedAt === undefined);
    if (later.length === 0 || running.length === alike.length) return false;
    // The calls that still run may all belong to later requests.
    const hasJustEnded = alike.some((call) => unmatched.has(call) && (call.endedAt ?? 0) >= sentAt - HOOK_DELAY_MS);
    return running.length <= (hasJustEnded ? later.filter((one) => one.key === key).length : 0);
  });
}

export function latestWork(transcript: string): Pick<AgentObservation, 'toolEndMs' | 'subagentMs'> {
  const folder = subagentsFolder(transcript);
  const writes = namesIn(folder).map((name) => attempt(() => statSync(join(folder, name)).mtimeMs));
  return {
    toolEndMs: sinceLatest(recentCalls(transcript).map(({ endedAt }) => endedAt)),
    subagentMs: sinceLatest(writes),
  };
}

/** A time that lies ahead was written before the clock was set back. */
function sinceLatest(times: readonly (number | undefined)[]): number | undefined {
  const now = Date.now();
  const ages = times.flatMap((at) => (at && at <= now ? Math.round(now - at) : []));
  return ages.length ? Math.min(...ages) : undefined;
}
