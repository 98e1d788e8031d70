// What the user can do with a session, from any surface.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Action } from '../sessions/event.ts';
import { actionUri } from '../system/action-uri.ts';
import { UsageError, UserError } from '../system/errors.ts';
import { packageFile } from '../system/package.ts';
import { callOrStart } from '../transport/calls.ts';
import type { BoardRow } from '../transport/protocol.ts';
import { readBoard } from './board.ts';
import type { FocusOutcome } from '../platform/platform.ts';

export interface Focused {
  readonly id: string;
  readonly project: string;
  readonly outcome: FocusOutcome;
}

const SEE_LIST = 'Run "toastbell sessions" to list them.';

/** Goes to a live session: by default the one that has waited longest, or else the one that finished last. */
export async function focusSession(typed?: string): Promise<Focused> {
  const { id, project } = sessionsNamed(typed)[0]!;
  return { id, project, outcome: await click(id) };
}

/** A project's name stands for all its sessions. */
export async function actOn(typed: string | undefined, action: Action): Promise<{ id: string; project: string }[]> {
  const rows = sessionsNamed(typed);
  for (const { id } of rows) await callOrStart('act', { id, action });
  return rows.map(({ id, project }) => ({ id, project }));
}

/** By a project's name or the start of an id, the most urgent first. Never empty. */
function sessionsNamed(typed: string | undefined): BoardRow[] {
  const board = readBoard();
  if (typed === undefined) return [mostUrgent(board)];
  if (!typed) throw new UsageError('The id is empty.', SEE_LIST);
  const name = typed.toLowerCase();
  const ofProject = board.filter(({ project }) =>
    [' (', ' @ '].some((mark) => (project.toLowerCase() + mark).startsWith(name + mark)),
  );
  const rows = ofProject.length ? ofProject : board.filter(({ id }) => id.startsWith(name));
  if (ofProject.length > 0 || rows.length === 1) return rows;
  if (rows.length === 0) throw new UserError(`No live session has the id or the project "${typed}".`, SEE_LIST);
  const choices = rows.map(({ id, project }) => `${id} (${project})`).join(', ');
  throw new UsageError(`The ids of ${rows.length} sessions start with "${typed}".`, `Give one of these: ${choices}.`);
}

function mostUrgent(board: readonly BoardRow[]): BoardRow {
  const row = board.find(({ state }) => state !== 'working');
  if (row) return row;
  if (board.length === 0) throw new UserError('There are no live sessions.');
  throw new UserError('No session is waiting or has finished.', `Give the id of one that is working. ${SEE_LIST}`);
}

/** In a process of its own, as on Windows whoever reads another console loses their own. */
async function click(id: string): Promise<FocusOutcome> {
  const child = spawn(process.execPath, [packageFile('dist', 'click.cjs'), actionUri('focus', id)], {
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    windowsHide: true,
    timeout: 45_000,
  });
  let outcome: FocusOutcome = { status: 'failed', detail: 'it could not be reached; "toastbell log" may say why' };
  child.on('message', (message) => (outcome = message as FocusOutcome));
  await once(child, 'close');
  return outcome;
}
