// Copilot's undocumented log of a session has what its payloads leave out. All here does without it.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AgentObservation, ObservedState, AgentEvent } from '../../sessions/event.ts';
import type { Detail } from '../../message/detail.ts';
import { openRequests, type Session } from '../../sessions/session.ts';
import { fields, number, type Payload, text } from '../payload.ts';
import { isEndUndecided, LONGEST_HOOK_MS } from '../shared/children.ts';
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
  const isCurrent = (): boolean => number(fields(latest(transcript, 'hook.start')?.data.input).timestamp) >= sentAt;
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
  const shown = openRequests(session).length > 0 ? observeRequests(session) : { state: stateAfterStop(session) };
  return { ...shown, failure: error === undefined ? undefined : { action: 'say', text: error } };
}

function observeRequests({ transcript = '', requests }: Session): AgentObservation {
  const turn = thisTurn(transcript);
  const dataOf = (type: string): Payload[] => turn.filter((record) => record.type === type).map(({ data }) => data);
  const [asked, ended] = [dataOf('permission.requested'), dataOf('permission.completed')];
  const isOver = ({ requestId }: Payload): boolean => ended.some((end) => end.requestId === requestId);
  // A request's hook does not name it, but follows it in the log.
  const overTimes: unknown[] = [];
  const unhooked: Payload[] = [];
  for (const { type, data } of turn) {
    if (type === 'permission.requested') unhooked.push(data);
    const { notificationType, timestamp } = fields(data.input);
    if (type !== 'hook.start' || notificationType !== 'permission_prompt') continue;
    if (unhooked.length > 0 && unhooked.every(isOver)) overTimes.push(timestamp);
    unhooked.pop();
  }
  const answered = requests.filter(({ sentAt }) => overTimes.includes(sentAt)).map(({ key }) => key);

  const hasQuestion = requests.some(({ kind, standing }) => kind === 'question' && standing === 'open');
  const running = dataOf('tool.execution_start').length - dataOf('tool.execution_complete').length;
  if (!asked.every(isOver) || (hasQuestion && running > 0)) return { state: 'waiting', answered };
  if (hasQuestion) return { state: dataOf('tool.execution_complete').length > 0 ? 'working' : undefined, answered };
  if (ended.length === 0) return {};
  return { state: /denied|cancel/.test(text(fields(ended.at(-1)!.result).kind)) ? 'idle' : 'working', answered };
}

/** Another hook may send it on. The log tells when all of them have ended, and what they have decided. */
function stateAfterStop(session: Session): ObservedState | undefined {
  const { transcript = '', result, turn } = session;
  if (!result || result.isFinal) return undefined;
  let [goesOn, hasEnded] = [false, false];
  for (const { type, data } of recordsFromEnd(transcript)) {
    const { hookType, input, output } = fields(data);
    goesOn ||= type === 'assistant.turn_start';
    if (hookType !== 'agentStop') continue;
    if (type === 'hook.end') {
      hasEnded = true;
      goesOn ||= fields(output).decision === 'block' && Date.now() - (turn.sentAt ?? 0) < LONGEST_HOOK_MS;
    } else if (type === 'hook.start') {
      if (fields(input).timestamp !== turn.sentAt) break;
      return goesOn || !hasEnded ? 'working' : undefined;
    }
  }
  return isEndUndecided(session) ? 'working' : undefined;
}

/** Oldest first. */
function thisTurn(log: string): { type: unknown; data: Payload }[] {
  const records = [];
  for (const { type, data, agentId } of recordsFromEnd(log)) {
    if (type === 'user.message' && !agentId) break;
    records.push({ type, data: fields(data) });
  }
  return records.toReversed();
}
