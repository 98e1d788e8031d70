import stringWidth from 'fast-string-width';
import { clip } from '../message/clip.ts';
import { english } from '../message/phrases.ts';
import { duration } from '../message/wording.ts';
import type { BoardRow } from '../transport/protocol.ts';
import { snoozedUntil } from '../notifier/snooze.ts';
import { colour } from './output.ts';

const HEAD = ['ID', 'STATE', 'FOR', 'AGENT', 'PROJECT'];
const COLOURS = { waiting: colour.yellow, working: colour.cyan, done: colour.green, failed: colour.red };

export function describeBoard(rows: readonly BoardRow[]): string[] {
  const until = snoozedUntil();
  const snooze = until ? [`Snoozed for another ${duration(until - Date.now(), english)}.`] : [];
  if (rows.length === 0) return ['No live sessions.', ...snooze];
  const cells = rows.map(({ id, state, since, agent, project }) => [
    id.slice(0, 6),
    COLOURS[state](state),
    duration(Date.now() - Date.parse(since), english),
    agent,
    project,
  ]);
  const widths = HEAD.map(
    (name, column) => Math.max(name.length, ...cells.map((row) => stringWidth(row[column]!))) + 2,
  );
  const align = (row: readonly string[]): string =>
    row.map((cell, column) => cell + ' '.repeat(widths[column]! - stringWidth(cell))).join('');
  // No character is wider than its bytes, so a request cut to this many fits the line.
  const room = process.stdout.isTTY ? Math.max(20, process.stdout.columns - stringWidth(align(HEAD))) : Infinity;
  const lines = cells.map((row, index) => (align(row) + clip(lastCell(rows[index]!), room)).trimEnd());
  return [colour.dim(`${align(HEAD)}REQUEST`), ...lines, ...snooze];
}

const lastCell = ({ request, task, isMuted, isUnsure, isOutOfReach }: BoardRow): string =>
  `${isOutOfReach ? '(out of reach) ' : ''}${isMuted ? '(muted) ' : ''}${isUnsure ? '(may have been answered) ' : ''}${request || task}`;
