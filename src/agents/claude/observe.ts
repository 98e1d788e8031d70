// What Claude Code's own files show. None of them is documented, so each may be missing or have another shape.
import { watch } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { platform } from '../../platform/platform.ts';
import type { AgentObservation, ObservedState } from '../../sessions/event.ts';
import { openRequests, type Request, type Session } from '../../sessions/session.ts';
import { attempt } from '../../system/errors.ts';
import { fields, items, number, type Payload, text } from '../payload.ts';
import { childrenSince, unquoted } from '../shared/children.ts';
import { readJson, recordsFromEnd } from '../transcript.ts';
import { hasSubagent } from './background.ts';
import { blocksOf, endedRequests, latestWork } from './calls.ts';

/** It also waits in dialogs that the user has opened. */
const REQUESTS = new Set(['permission prompt', 'input needed', 'sandbox request', 'worker request']);
/** Claude shows a dialog as it starts the hooks, and does not wait for them. */
const DIALOG_DELAY_MS = 500;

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
  const waitBeganAt = state === 'waiting' ? status.statusUpdatedAt : undefined;
  const isNextWait = recordWait(transcript, waitBeganAt);
  if (state === 'working' && isTeamIdle(transcript)) return { state: 'idle', task };
  const age = Date.now() - number(status.statusUpdatedAt);
  const answered = answeredKeys(transcript, session, isNextWait && state === 'waiting', number(waitBeganAt));
  const work = session.result?.isFinal === false && latestWork(transcript);
  return { state, stateMs: age >= 0 ? age : undefined, task, answered, ...work };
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

/** No answer fires an event, and the status stays "waiting" while another request is open. */
function answeredKeys(
  transcript: string,
  session: Session,
  isNextWait: boolean,
  waitBeganAt: number,
): string[] | undefined {
  const { requests } = session;
  if (requests.every(isAnswered)) return undefined;
  const ended = [...endedRequests(transcript, requests), ...allowedUnseen(requests, waitBeganAt), ...running(session)];
  const over = requests.filter((one) => isAnswered(one) || ended.includes(one) || (isNextWait && one.isConfirmed));
  return over.every(isAnswered) ? undefined : over.map(({ key }) => key);
}

/** Requests from well before a dialog that is a later one's. Another hook has allowed them, and their tools may still run. */
function allowedUnseen(requests: readonly Request[], waitBeganAt: number): Request[] {
  const isEarlier = ({ sentAt = 0 }: Request): boolean => sentAt < waitBeganAt - DIALOG_DELAY_MS;
  return requests.every(isEarlier) ? [] : requests.filter((one) => isEarlier(one) && one.standing === 'claimed');
}

/** Of several open requests, those whose command has started. Claude Code runs each through `eval` in a new shell. */
function running(session: Session): Request[] {
  const open = openRequests(session);
  const taken = new Set<number>();
  return (open.length < 2 ? [] : open).filter(({ key, detail, sentAt = Infinity }) => {
    // A process cannot be told from that of an earlier request like this one.
    if (session.requests.some((one) => one.key === key && isAnswered(one))) return false;
    const forms = ['< /dev/null &&', '&& pwd'].map((end) => ` eval ${unquoted(detail.text)} ${end} `);
    const runsIt = (pid: number): boolean =>
      forms.some((form) => unquoted(platform.argumentsOf(pid) ?? '').includes(form));
    const child = childrenSince(session, sentAt)?.find((pid) => !taken.has(pid) && runsIt(pid));
    return child !== undefined && taken.add(child);
  });
}

const isAnswered = ({ standing }: Request): boolean => standing === 'answered';
