import stringWidth from 'fast-string-width';
import { clip, oneLine } from '../message/clip.ts';
import { english } from '../message/phrases.ts';
import { duration } from '../message/wording.ts';
import type { BoardRow } from '../transport/protocol.ts';
import { snoozedUntil } from '../notifier/snooze.ts';
import { colour } from './output.ts';

const HEAD = ['ID', 'STATE', 'FOR', 'AGENT', 'PROJECT'];
export const STATE_COLOURS = { waiting: colour.yellow, working: colour.cyan, done: colour.green, failed: colour.red };

export function describeBoard(rows: readonly BoardRow[]): string[] {
  const until = snoozedUntil();
  const snooze = until ? [`Snoozed for another ${duration(until - Date.now(), english)}.`] : [];
  if (rows.length === 0) return ['No live sessions.', ...snooze];
  const cells = rows.map(({ id, state, since, agent, project }) => [
    id.slice(0, 6),
    STATE_COLOURS[state](state),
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

export const lastCell = ({ request, task, isMuted, isUnsure, isOutOfReach }: BoardRow): string =>
  `${isOutOfReach ? '(out of reach) ' : ''}${isMuted ? '(muted) ' : ''}${isUnsure ? '(may have been answered) ' : ''}${request || task}`;

const LINE_BYTES = 100;
/** tmux, Pango and polybar take these for markup, or for a command to run. */
const BAR_MARKUP = /[#%&<>]/g;
const fullWidth = (character: string): string => String.fromCharCode(character.charCodeAt(0) + 0xfee0);

/** The counts by state, and the longest wait. It holds no time, so it changes only when the board does. */
export function statusLine(rows: readonly BoardRow[]): string {
  const counts = (['waiting', 'failed', 'done', 'working'] as const).flatMap((wanted) => {
    const count = rows.filter(({ state }) => state === wanted).length;
    return count ? `${count} ${wanted}` : [];
  });
  const first = rows.find(({ state }) => state === 'waiting');
  const wait = [first?.project, first?.request].map((text) => oneLine(text ?? '')).filter(Boolean);
  const line = [counts.join(', '), ...wait].join(' · ');
  return clip(line, LINE_BYTES).replace(BAR_MARKUP, fullWidth);
}
