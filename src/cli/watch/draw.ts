// The watch view as lines, none wider than the terminal.
import { english } from '../../message/phrases.ts';
import { duration } from '../../message/wording.ts';
import { STATE_COLOURS } from '../board-output.ts';
import { colour } from '../output.ts';
import { cut, wrap } from './columns.ts';
import { answerControls, type Control, HINT_GAP, OVER, sessionControls } from './controls.ts';
import { bodyRows, isAllSeen, isTooSmall, questionOf, type Reader } from './reader.ts';
import { answerable, type Dialog, isOver, selectedRequest, selectedRow, table, type View, visible } from './view.ts';

const STYLES = { heading: colour.bold, plain: String, added: colour.green, removed: colour.red };

export function draw(view: View, now: number): string[] {
  const { size, dialog } = view;
  const fit = (text: string): string => cut(visible(text), size.columns - 1);
  if (isTooSmall(size)) return [fit('Too small')];
  const body = dialog?.reader ? drawReader(view, dialog, dialog.reader) : drawList(view, now);
  const [answers, others] = dialog?.field ? fieldLines(view, dialog) : keyLines(view, now);
  return [
    ...body,
    ...Array<string>(bodyRows(size) + 1 - body.length).fill(''),
    colour.yellow(fit(view.note ?? status(view, now))),
    colour.bold(fit(answers)),
    colour.dim(fit(others)),
  ];
}

function drawList(view: View, now: number): string[] {
  const { rows } = view.board;
  if (rows.length === 0) return view.isConnected ? ['No live sessions.'] : [];
  const [heading, ...lines] = table(view, now);
  const drawn = lines.map(({ state, rest }, index) => {
    const row = rows[index]!;
    const isSelected = view.hasKeyboard && row.id === view.selected;
    return `${isSelected ? '>' : ' '} ${STATE_COLOURS[row.state](state)}${isSelected ? colour.inverse(rest) : rest}`;
  });
  const room = bodyRows(view.size);
  const middle = view.hasKeyboard ? rows.indexOf(selectedRow(view)!) : 0;
  const top = Math.max(0, Math.min(middle - Math.floor(room / 2), rows.length - room));
  const range = rows.length > room ? `  (${top + 1}-${top + room} of ${rows.length})` : '';
  const head = cut(`  ${heading!.state}${heading!.rest}${range}`, view.size.columns - 1);
  return [colour.dim(head), ...drawn.slice(top, top + room)];
}

function drawReader({ size }: View, { row }: Dialog, { lines, top }: Reader): string[] {
  const shown = lines.slice(top, top + bodyRows(size));
  const range = shown.length < lines.length ? `  (lines ${top + 1}-${top + shown.length} of ${lines.length})` : '';
  return [
    colour.dim(cut(visible(`${row.project} · ${row.agent}${range}`), size.columns - 1)),
    // The margin keeps an agent's text from passing for ours, and tells a new line from a wrapped one.
    ...shown.map(
      ({ text, style, isWrapped }) =>
        (style === 'heading' ? '' : colour.dim(isWrapped ? '  ' : '│ ')) + STYLES[style](text),
    ),
  ];
}

function status(view: View, now: number): string {
  const { board, dialog } = view;
  if (dialog) return isOver(view, dialog) ? OVER : dialog.field ? '' : readerStatus(dialog.reader!);
  if (!view.isConnected) return 'Waiting for the notifier…';
  if (view.hasKeyboard && !board.canAnswer) return 'This view only reads, as an agent started it.';
  const row = view.hasKeyboard ? selectedRow(view) : undefined;
  const [requests, request] = [answerable(view), selectedRequest(view)];
  if (row && request && requests.length > 1)
    return [`Request ${requests.indexOf(request) + 1} of ${requests.length}`, request.text].filter(Boolean).join(' · ');
  if (row?.requests.some(({ isSent }) => isSent)) return 'Sent. The agent has yet to confirm it.';
  if (board.snoozedUntil > now) return `Snoozed for another ${duration(board.snoozedUntil - now, english)}.`;
  return row?.requests.length && !request ? 'Answer this one in its terminal.' : '';
}

function readerStatus(reader: Reader): string {
  if (reader.review.isTooLong) return 'This is too long to show. Read it in its terminal.';
  if (reader.review.isMasked) return 'A part is masked. Reveal it before you agree.';
  if (!isAllSeen(reader)) return 'There is more below. Read to the end before you agree.';
  const { options = [], isMultiple } = questionOf(reader) ?? {};
  if (options.length === 0) return '';
  return isMultiple ? 'Tick options by their numbers, then press Enter.' : 'Choose an option by its number.';
}

const hints = (controls: readonly Control[]): string[] =>
  controls.flatMap(({ key, hint }) => (hint === undefined ? [] : `${key === 'enter' ? 'Enter' : key} ${hint}`));

function keyLines(view: View, now: number): [string, string] {
  if (!view.hasKeyboard) return ['', 'Ctrl+C quit'];
  const others = view.dialog
    ? ['↑↓ Space scroll', 'Esc back']
    : [...(view.size.columns < 60 ? [] : ['↑↓ select']), ...hints(sessionControls(view)), 'q quit'];
  return [hints(answerControls(view, now)).join(HINT_GAP), others.join(HINT_GAP)];
}

function fieldLines({ size }: View, { field, reader, row }: Dialog): [string, string] {
  const { text, denyToken } = field!;
  const typed = reader && questionOf(reader)?.isSecret ? text.replace(/./gu, '*') : visible(text);
  const prompt = denyToken ? `Deny ${cut(visible(row.project), 16)}, and say` : 'Answer';
  return [wrap(`${prompt}: ${typed}_`, size.columns - 1).at(-1)!, `Enter send${HINT_GAP}Esc cancel`];
}
