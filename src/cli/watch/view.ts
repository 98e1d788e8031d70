// What the watch view holds, and how it takes a new board.
import stringWidth from 'fast-string-width';
import { withEscapes } from '../../message/clip.ts';
import { english } from '../../message/phrases.ts';
import { duration } from '../../message/wording.ts';
import type { BoardState, RequestRow } from '../../transport/protocol.ts';
import { lastCell } from '../board-output.ts';
import { cut, pad } from './columns.ts';
import type { Reader, Size } from './reader.ts';

export type Row = BoardState['rows'][number];

export interface View {
  readonly size: Size;
  readonly hasKeyboard: boolean;
  readonly board: BoardState;
  readonly isConnected: boolean;
  /** A session's id. */
  readonly selected?: string | undefined;
  /** The id of the request that the user has picked among a session's several. */
  readonly picked?: string | undefined;
  /** By session id: when it last changed in a way that a key already on its way did not mean. */
  readonly changedAt: Readonly<Record<string, number>>;
  /** It stays until the next key. */
  readonly note?: string | undefined;
  readonly dialog?: Dialog | undefined;
}

/** One request, opened in full or being given words. It stays open when the request ends, to take what is still typed. */
export interface Dialog {
  readonly row: Row;
  /** That of the request's `review` button. */
  readonly token: string;
  readonly reader?: Reader | undefined;
  readonly field?: { readonly text: string; readonly denyToken?: string } | undefined;
}

export const emptyView = (size: Size, hasKeyboard: boolean): View => ({
  size,
  hasKeyboard,
  board: { rows: [], snoozedUntil: 0, canAnswer: false },
  isConnected: false,
  changedAt: {},
});

export const selectedRow = ({ board, selected }: View): Row | undefined => board.rows.find(({ id }) => id === selected);

/** The selected session's requests that can be answered here. */
export const answerable = (view: View): RequestRow[] =>
  selectedRow(view)?.requests.filter(({ buttons }) => buttons.length > 0) ?? [];

/** The request that the keys are for. */
export const selectedRequest = (view: View): RequestRow | undefined =>
  answerable(view).find(({ id }) => id === view.picked) ?? answerable(view)[0];

export const isOver = ({ board, isConnected }: View, { token }: Dialog): boolean =>
  !isConnected ||
  !board.rows.some(({ requests }) => requests.some(({ buttons }) => buttons.some((one) => one.token === token)));

export function withBoard(view: View, board: BoardState | undefined, now: number): View {
  if (!board) return { ...view, isConnected: false };
  const before = view.board.rows;
  const place = Math.max(0, before.indexOf(selectedRow(view)!));
  const { id: selected } = selectedRow({ ...view, board }) ?? board.rows[place] ?? board.rows.at(-1) ?? {};
  const times = board.rows.map(({ id, requests }) => {
    const isSame = JSON.stringify(before.find((row) => row.id === id)?.requests) === JSON.stringify(requests);
    const isNewlySelected = id === selected && id !== view.selected;
    return [id, isSame && !isNewlySelected ? view.changedAt[id]! : now];
  });
  return { ...view, board, isConnected: true, selected, changedAt: Object.fromEntries(times) };
}

export const visible = (text: string): string => withEscapes(text).replace(/[\n\t]/g, ' ');

export interface TableLine {
  readonly state: string;
  readonly rest: string;
  readonly isCut: boolean;
}

/** The heading, then a line for each row. A narrow terminal does without the agent. */
export function table({ board: { rows }, size: { columns } }: View, now: number): TableLine[] {
  const column = (heading: string, cellOf: (row: Row) => string, least = 0): string[] => {
    const cells = [heading, ...rows.map((row) => cut(visible(cellOf(row)), Math.max(7, Math.floor(columns / 5))))];
    const width = Math.max(least, ...cells.map((cell) => stringWidth(cell)));
    return cells.map((cell) => pad(cell, width + 2));
  };
  // The clock's column has a fixed width, so that time alone never cuts a request.
  const states = column('STATE', ({ state }) => state, 7);
  const middle = [
    columns >= 50 ? column('FOR', ({ since }) => cut(duration(now - Date.parse(since), english), 7), 7) : [],
    columns >= 100 ? column('AGENT', ({ agent }) => agent) : [],
    column('PROJECT', ({ project }) => project),
  ];
  const sent = ({ requests }: Row): string => (requests.some(({ isSent }) => isSent) ? '(sent) ' : '');
  return ['REQUEST', ...rows.map((row) => sent(row) + visible(lastCell(row)))].map((last, index) => {
    const whole = middle.map((cells) => cells[index] ?? '').join('') + last;
    const rest = cut(whole, columns - 3 - states[index]!.length);
    return { state: states[index]!, rest, isCut: rest !== whole };
  });
}
