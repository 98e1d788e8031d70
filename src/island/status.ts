// A session's state as the island tells it: by a shape, a colour and a word.
import type { Point, Shape } from '../platform/scene.ts';
import type { BoardState, IslandState } from '../transport/protocol.ts';
import type { Palette } from './palette.ts';
import { WORDS } from './words.ts';

export type Board = BoardState & { readonly island: IslandState };
export type Row = Board['rows'][number];

/** The most urgent first. An `idle` session has no result that is still to be seen. */
const STATUSES = ['waiting', 'failed', 'done', 'working', 'idle'] as const;
export type Status = (typeof STATUSES)[number];

export const statusOf = ({ id, state }: Row, { island }: Board): Status =>
  state === 'done' && !island.unseen.includes(id) ? 'idle' : state;

export const countsOf = (board: Board): { status: Status; count: number }[] =>
  STATUSES.map((status) => ({
    status,
    count: board.rows.filter((row) => statusOf(row, board) === status).length,
  })).filter(({ count }) => count > 0);

/** Such as "2 waiting, 1 working". */
export function summaryOf(board: Board): string {
  const words = WORDS[board.island.language];
  return countsOf(board)
    .map(({ status, count }) => words.count(count, words.status[status]))
    .join(', ');
}

/** The first session that has news, and whose tab is not in front. */
export const callingRow = ({ rows, island }: Board): Row | undefined =>
  rows.find(({ id }) => island.unseen.includes(id) && !island.inFront.includes(id));

/** It fills a square of 16 around `centre`. */
export function markOf(status: Status, centre: Point, palette: Palette): Shape[] {
  const stroke = (colour: number, thickness: number, ...points: (readonly [number, number])[]): Shape => ({
    line: points.map(([x, y]) => ({ x: centre.x + x, y: centre.y + y })),
    thickness,
    colour,
  });
  const [colour, ink] = [palette[status], palette.onMark];
  const arc = (steps: number): Shape =>
    stroke(colour, status === 'idle' ? 1.4 : 2.2, ...Array.from({ length: steps + 1 }, (_, step) => onRing(step)));
  switch (status) {
    case 'waiting':
      return [
        stroke(colour, 6, [0, -5], [5, 0], [0, 5], [-5, 0], [0, -5], [0, 0]),
        stroke(ink, 2, [0, -3.2], [0, 0.2]),
        stroke(ink, 2.2, [0, 3.3]),
      ];
    case 'failed':
      return [
        { box: { x: centre.x - 7, y: centre.y - 7, width: 14, height: 14 }, radius: 3.5, colour },
        stroke(ink, 1.7, [-2.6, -2.6], [2.6, 2.6], [0, 0], [2.6, -2.6], [-2.6, 2.6]),
      ];
    case 'done':
      return [stroke(colour, 15, [0, 0]), stroke(ink, 1.7, [-3.2, 0.3], [-1, 2.5], [3.3, -2.3])];
    case 'working':
      return [arc(18)];
    case 'idle':
      return [arc(24)];
  }
}

/** Clockwise from the top, in 24 steps. */
const onRing = (step: number) => [6 * Math.sin((step * Math.PI) / 12), -6 * Math.cos((step * Math.PI) / 12)] as const;
