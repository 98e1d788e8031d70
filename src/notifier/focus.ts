import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { actionUri } from '../system/action-uri.ts';
import { UsageError, UserError } from '../system/errors.ts';
import { packageFile } from '../system/package.ts';
import { type BoardRow, readBoard } from './board.ts';
import type { FocusOutcome } from '../platform/platform.ts';

export interface Focused {
  readonly id: string;
  readonly project: string;
  readonly outcome: FocusOutcome;
}

const SEE_LIST = 'Run "toastbell sessions" to list them.';

/** Goes to a live session: by default the one that has waited longest, or else the one that finished last. */
export async function focusSession(idPrefix?: string): Promise<Focused> {
  const { id, project } = idPrefix === undefined ? mostUrgent(readBoard()) : named(readBoard(), idPrefix);
  return { id, project, outcome: await click(id) };
}

function mostUrgent(board: readonly BoardRow[]): BoardRow {
  const row = board.find(({ state }) => state !== 'working');
  if (row) return row;
  if (board.length === 0) throw new UserError('There are no live sessions.');
  throw new UserError('No session is waiting or has finished.', `Give the id of one that is working. ${SEE_LIST}`);
}

function named(board: readonly BoardRow[], prefix: string): BoardRow {
  if (!prefix) throw new UsageError('The id is empty.', SEE_LIST);
  const rows = board.filter(({ id }) => id.startsWith(prefix.toLowerCase()));
  if (rows.length === 1) return rows[0]!;
  if (rows.length === 0) throw new UserError(`No live session has the id "${prefix}".`, SEE_LIST);
  const choices = rows.map(({ id, project }) => `${id} (${project})`).join(', ');
  throw new UsageError(`The ids of ${rows.length} sessions start with "${prefix}".`, `Give one of these: ${choices}.`);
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
