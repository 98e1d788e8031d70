// What Claude Code's own files show. None of them is documented, so each may be missing or have another shape.
import { watch } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { AgentObservation, ObservedState } from '../../sessions/event.ts';
import { openRequests, type Session } from '../../sessions/session.ts';
import { attempt } from '../../system/errors.ts';
import { fields, items, number, type Payload, text } from '../payload.ts';
import { toolKey } from '../shared/tool-events.ts';
import { readJson, recordsFromEnd } from '../transcript.ts';
import { hasSubagent } from './background.ts';

/** It also waits in dialogs that the user has opened. */
const REQUESTS = new Set(['permission prompt', 'input needed', 'sandbox request', 'worker request']);
const RECENT_RECORDS = 60;

const inProfile = (transcript: string, ...path: string[]): string => join(transcript, '..', '..', '..', ...path);
const statusFile = (transcript: string, { origin }: Session): string =>
  inProfile(transcript, 'sessions', `${origin.pid}.json`);

export function observe(session: Session): AgentObservation {
  const { transcript } = session;
  if (!transcript) return {};
  const status = readJson(statusFile(transcript, session));
  const state = stateOf(status);
  // A derived name is the folder's with a number.
  const task = (status.nameSource !== 'derived' && text(status.name)) || undefined;
  const isNextWait = recordWait(transcript, state === 'waiting' ? status.statusUpdatedAt : undefined);
  if (state === 'working' && isTeamIdle(transcript)) return { state: 'idle', task };
  const age = Date.now() - number(status.statusUpdatedAt);
  const answered = state === 'waiting' ? answeredKeys(transcript, session, isNextWait) : undefined;
  return { state, stateMs: age >= 0 ? age : undefined, task, answered };
}

export function follow(session: Session, onChange: () => void): (() => void) | undefined {
  if (!session.transcript) return undefined;
  const file = statusFile(session.transcript, session);
  // The folder is watched, as the file may be replaced or not be there yet.
  const watcher = attempt(() =>
    watch(dirname(file), { persistent: false }, (_, name) => name === basename(file) && onChange()),
  );
  watcher?.on('error', () => watcher.close());
  return watcher && (() => watcher.close());
}

function stateOf({ status, waitingFor }: Payload): ObservedState | undefined {
  if (status === 'waiting') return REQUESTS.has(text(waitingFor)) ? status : undefined;
  // "shell" is idle with a command in the background.
  return status === 'busy' ? 'working' : status === 'idle' || status === 'shell' ? 'idle' : undefined;
}

/** By transcript, when the wait that was last seen began. */
const waits = new Map<string, unknown>();

/** Whether one wait has given way to another unseen, as an MCP tool's approval does to its form. */
function recordWait(transcript: string, beganAt: unknown): boolean {
  const before = waits.get(transcript);
  if (beganAt === undefined) waits.delete(transcript);
  else waits.set(transcript, beganAt);
  return before !== undefined && before !== beganAt;
}

/** A lead's status is "busy" for as long as a teammate lives in a pane, even an idle one. */
function isTeamIdle(transcript: string): boolean {
  const team = readJson(inProfile(transcript, 'teams', `session-${basename(transcript).slice(0, 8)}`, 'config.json'));
  const teammates = items(team.members)
    .map(fields)
    .filter(({ agentId }) => !text(agentId).startsWith('team-lead@'));
  const areIdle = teammates.length > 0 && teammates.every(({ isActive }) => isActive === false);
  return areIdle && !hasSubagent(transcript) && hasTurnEnded(transcript);
}

const blocksOf = ({ message }: Payload): Payload[] => items(fields(message).content).map(fields);

/** A Stop hook that sends the agent on does so with a user's message. */
function hasTurnEnded(transcript: string): boolean {
  let haveStopHooksRun = false;
  for (const record of recordsFromEnd(transcript)) {
    if (record.subtype === 'stop_hook_summary') haveStopHooksRun = true;
    if (record.type === 'assistant') return haveStopHooksRun || record.isApiErrorMessage === true;
    if (record.type === 'user')
      return blocksOf(record).some((one) => text(one.text).startsWith('[Request interrupted'));
  }
  return false;
}

/** A No fires no event, and the status stays "waiting" while another request is open. */
function answeredKeys(transcript: string, session: Session, isNextWait: boolean): string[] | undefined {
  const open = openRequests(session);
  if (isNextWait) return open.filter(({ isConfirmed }) => isConfirmed).map(({ key }) => key);
  if (open.length < 2) return undefined;
  return open.filter(({ key, subagent }) => haveCallsEnded(transcript, subagent, key)).map(({ key }) => key);
}

/** Whether there are recent calls with this key, and each has its result. */
function haveCallsEnded(transcript: string, subagent: string | undefined, key: string): boolean {
  const file = subagent ? join(transcript.replace(/\.jsonl$/, ''), 'subagents', `agent-${subagent}.jsonl`) : transcript;
  const blocks: Payload[] = [];
  let count = 0;
  for (const record of recordsFromEnd(file)) {
    blocks.push(...blocksOf(record));
    if (++count === RECENT_RECORDS) break;
  }
  const calls = blocks.filter(
    ({ type, name, input }) => type === 'tool_use' && toolKey(subagent, text(name), fields(input)) === key,
  );
  return calls.length > 0 && calls.every(({ id }) => blocks.some(({ tool_use_id }) => tool_use_id === id));
}
