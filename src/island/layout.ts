// The island's picture, as a pure function of the board.
import { duration } from '../message/wording.ts';
import type { Rect, Scene } from '../platform/scene.ts';
import type { Button, RequestRow } from '../transport/protocol.ts';
import { LINE, Sheet, type Style, type Target } from './sheet.ts';
import { type Board, callingRow, countsOf, markOf, type Row, statusOf, summaryOf } from './status.ts';
import { WORDS } from './words.ts';

export interface View extends Omit<Style, 'face'> {
  readonly now: number;
  readonly isOpen: boolean;
  /** The index of the first row that shows. */
  readonly first: number;
  /** The height that the monitor leaves it. */
  readonly room: number;
}

export interface Layout extends Scene {
  readonly controls: readonly Target[];
  /** The island without its shadow. */
  readonly body: Rect;
}

/** Around the body, for its shadow. */
export const MARGIN = 12;
export const PILL_HEIGHT = 36;
export const HEAD = 'head';
const WIDTH = 460;
const TALLEST = 640;
const [PADDING, GAP, HEAD_HEIGHT, FOOT_HEIGHT, BUTTON_HEIGHT] = [8, 6, 42, 32, 30];
/** The edges of a row's text. */
const [LEFT, RIGHT] = [MARGIN + 46, MARGIN + WIDTH - 20];
const [MOST_REQUESTS, MOST_LINES] = [2, 4];

export function layOut(board: Board, view: View): Layout {
  const style = { ...view, face: WORDS[board.island.language].face };
  const [sheet, content] = [new Sheet(style), new Sheet(style)];
  const { name, ...size } = (view.isOpen ? list : pill)(content, board, view);
  const body = { x: MARGIN, y: MARGIN, ...size };
  const radius = PILL_HEIGHT / 2;
  sheet.shapes.push({ box: { ...body, y: MARGIN + 3 }, radius, blur: 18, colour: view.palette.shadow });
  sheet.box(body, radius, view.palette.surface, view.palette.border);
  sheet.controls.push({ id: HEAD, name, box: { ...body, height: PILL_HEIGHT }, action: { type: 'open' } });
  sheet.add(content);
  const { shapes, labels, controls } = sheet;
  const [width, height] = [body.width + 2 * MARGIN, body.height + 2 * MARGIN];
  return { name: `Toastbell: ${name}`, width, height, body, shapes, labels, controls, focus: view.focus };
}

function pill(sheet: Sheet, board: Board, { palette, now }: View) {
  const y = MARGIN + (PILL_HEIGHT - LINE) / 2;
  let x = counts(sheet, board, MARGIN + 12, y, false);
  const row = callingRow(board) ?? board.rows.find(({ state }) => state === 'waiting');
  if (row) {
    const age = ageOf(row, board, now);
    const end = MARGIN + WIDTH - 26 - sheet.width(age, 'small');
    sheet.box({ x: x + 12, y: y + 2, width: 1, height: LINE - 4 }, 0, palette.border);
    x = sheet.write(row.project, 'strong', palette.text, { x: x + 25, y }, Math.min(140, (end - x - 25) * 0.45));
    x = sheet.write(row.request || row.agent, 'body', palette.text, { x: x + 8, y }, end - x - 8);
    x = sheet.write(age, 'small', palette.faint, { x: x + 10, y });
  }
  const name = [summaryOf(board), row?.project, row?.request].filter(Boolean).join('. ');
  return { name, width: x + 16 - MARGIN, height: PILL_HEIGHT };
}

/** Returns where they end. */
function counts(sheet: Sheet, board: Board, left: number, y: number, withWords: boolean): number {
  const { palette } = sheet.style;
  const words = WORDS[board.island.language];
  return countsOf(board).reduce((end, { status, count }) => {
    const x = end === left ? end : end + (withWords ? 16 : 11);
    sheet.shapes.push(...markOf(status, { x: x + 8, y: y + LINE / 2 }, palette));
    const text = withWords ? words.count(count, words.status[status]) : String(count);
    return sheet.write(text, withWords ? 'small' : 'strong', palette.text, { x: x + 21, y });
  }, left);
}

function list(sheet: Sheet, board: Board, { palette, now, first, room }: View) {
  const words = WORDS[board.island.language];
  const head = [MARGIN + 20, MARGIN + (HEAD_HEIGHT - LINE) / 2 + 1] as const;
  counts(sheet, board, ...head, counts(new Sheet(sheet.style), board, ...head, true) <= RIGHT);

  // Only whole rows show, so that no button is ever seen without its request.
  const limit = MARGIN + Math.min(room, TALLEST) - PADDING - FOOT_HEIGHT;
  let [y, next] = [MARGIN + HEAD_HEIGHT, first];
  for (; next < board.rows.length; next++) {
    const own = new Sheet(sheet.style);
    const bottom = session(own, board.rows[next]!, board, y, now);
    if (bottom > limit && next > first) break;
    sheet.add(own);
    y = bottom + GAP;
  }
  const left = board.rows.length - next;
  if (left > 0 || first > 0) {
    const name = left > 0 ? words.more(left) : words.backToTop;
    const box = { x: MARGIN + PADDING, y, width: WIDTH - 2 * PADDING, height: FOOT_HEIGHT - GAP };
    sheet.target(
      { id: 'more', name, box, action: { type: 'scroll', first: left > 0 ? next : 0 } },
      10,
      palette.surface,
    );
    sheet.write(name, 'small', palette.accent, { x: MARGIN + (WIDTH - sheet.width(name, 'small')) / 2, y: y + 3 });
    y += FOOT_HEIGHT;
  }
  return { name: summaryOf(board), width: WIDTH, height: y - GAP + PADDING - MARGIN };
}

/** Returns its bottom. */
function session(sheet: Sheet, row: Row, board: Board, top: number, now: number): number {
  const { palette } = sheet.style;
  const words = WORDS[board.island.language];
  const [content, status] = [new Sheet(sheet.style), statusOf(row, board)];
  const isWaiting = status === 'waiting';
  const padding = isWaiting ? 11 : 7;
  let y = top + padding;

  const state = `${words.status[status]} · ${ageOf(row, board, now)}`;
  const agent = row.isMuted ? `${row.agent} · ${words.muted}` : row.agent;
  const stateX = RIGHT - content.width(state, 'small');
  const projectRoom = stateX - LEFT - 24 - Math.min(content.width(agent, 'small'), 130);
  content.shapes.push(...markOf(status, { x: LEFT - 18, y: y + LINE / 2 }, palette));
  const x = content.write(row.project, 'title', palette.text, { x: LEFT, y }, projectRoom) + 8;
  content.write(agent, 'small', palette.faint, { x, y: y + 1 }, stateX - x - 12);
  content.write(state, 'small', isWaiting ? palette.waiting : palette.faint, { x: stateX, y: y + 1 });
  y += LINE;

  const note = (text: string, colour = palette.faint): void => {
    if (content.write(text, 'body', colour, { x: LEFT, y }, RIGHT - LEFT) > LEFT) y += LINE;
  };
  note(row.task);
  if (row.requests.length === 0) note(row.request, palette.text);
  for (const one of row.requests.slice(0, MOST_REQUESTS)) y = request(content, one, row, board, y);
  if (row.requests.length > MOST_REQUESTS) note(words.phrases.requests(row.requests.length));
  if (row.isUnsure) {
    y += GAP;
    note(words.phrases.mayBeAnswered);
  }

  const box = { x: MARGIN + PADDING, y: top, width: WIDTH - 2 * PADDING, height: y + padding - top };
  const name = [row.project, agent, state, row.task, row.request].filter(Boolean).join(', ');
  const target = { id: row.id, row: row.id, name, box, action: { type: 'focus', id: row.id } } as const;
  sheet.target(target, 10, isWaiting ? palette.card : palette.surface, isWaiting ? palette.line : undefined);
  sheet.add(content);
  return top + box.height;
}

/** Returns its bottom. */
function request(sheet: Sheet, { text, isSent, buttons }: RequestRow, row: Row, board: Board, top: number): number {
  const { palette } = sheet.style;
  const words = WORDS[board.island.language];
  const { lines, isWhole } = sheet.wrap(text, 'body', RIGHT - LEFT - 20, MOST_LINES);
  let y = top;
  if (lines.length > 0) {
    const well = { x: LEFT, y: top + 7, width: RIGHT - LEFT, height: lines.length * LINE + 12 };
    sheet.box(well, 6, palette.well, palette.line);
    lines.forEach((line, index) =>
      sheet.write(line, 'body', palette.text, { x: LEFT + 10, y: top + 13 + index * LINE }),
    );
    y = well.y + well.height;
  }
  if (!isSent && buttons.length === 0) return y;
  y += 8;
  if (isSent) sheet.write(`${words.sent}…`, 'body', palette.faint, { x: LEFT, y: y + 5 });

  const isSafe = ({ choice }: Button): boolean => (isWhole && text !== '') || choice === 'deny' || choice === 'review';
  let x = LEFT;
  for (const { choice, token, label = words.phrases.choices[choice] } of buttons.filter(isSafe)) {
    const [isMain, isQuiet] = [choice === 'allow', choice === 'review'];
    const font = isMain ? 'strong' : 'body';
    const width = Math.max(76, sheet.width(label, font) + 24);
    if (x > LEFT && x + width > RIGHT) [x, y] = [LEFT, y + BUTTON_HEIGHT + 8];
    const action = isQuiet ? ({ type: 'review', id: row.id } as const) : ({ type: 'press', token } as const);
    const name = `${label}: ${row.project}, ${text}`;
    const target = { id: token, row: row.id, name, box: { x, y, width, height: BUTTON_HEIGHT }, action };
    sheet.target(target, 6, isMain ? palette.accent : palette.button, isMain ? undefined : palette.buttonEdge);
    const at = { x: x + (width - sheet.width(label, font)) / 2, y: y + 5 };
    sheet.write(label, font, isMain ? palette.onAccent : palette.text, at);
    x += width + 8;
  }
  return y + BUTTON_HEIGHT;
}

/** In whole minutes, so that the picture seldom changes. */
function ageOf({ since }: Row, { island }: Board, now: number): string {
  const minutes = Math.floor((now - Date.parse(since)) / 60_000);
  return minutes < 1 ? WORDS[island.language].now : duration(minutes * 60_000, WORDS[island.language].phrases);
}
