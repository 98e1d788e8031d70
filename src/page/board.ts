// The page's side of the notifier's board: its latest state, and the calls that answer a request.
import * as v from 'valibot';
import { readBoard } from '../notifier/board.ts';
import { call } from '../transport/calls.ts';
import { followBoard } from '../transport/follow.ts';
import type { BoardState, PressOutcome, Review } from '../transport/protocol.ts';

export interface Board {
  readonly sessions: BoardState['rows'];
  readonly isNotifierStopped: boolean;
  /** An agent has started this page, which therefore cannot answer. */
  readonly isAgentsPage: boolean;
}

/** A notifier that is only starting has answered by then. */
const START_MS = 3000;

let latest: BoardState | undefined;
let stoppedAt = Infinity;
let isAgentsPage = false;

export function keepBoard(onChange: () => void, signal: AbortSignal): void {
  [latest, stoppedAt] = [undefined, Date.now() + START_MS];
  function onBoard(board: BoardState | undefined): void {
    [latest, stoppedAt] = [board, board ? Infinity : Date.now()];
    if (board) isAgentsPage = !board.canAnswer;
    onChange();
  }
  // Where no notifier can be started, the page says that it is stopped.
  followBoard('page', onBoard, signal).catch(() => onBoard(undefined));
}

/** Without a notifier, the sessions are those that it last stored. */
export const currentBoard = (): Board => ({
  sessions: latest?.rows ?? readBoard().map((row) => ({ ...row, requests: [] })),
  isNotifierStopped: Date.now() >= stoppedAt,
  isAgentsPage,
});

const ReviewInput = v.object({ token: v.string(), isRevealed: v.boolean() });
const PressInput = v.object({
  token: v.string(),
  words: v.optional(v.string()),
  replies: v.optional(v.array(v.array(v.string()))),
});

export const boardActions = {
  review: async (input: v.InferInput<typeof ReviewInput>): Promise<Review | null> =>
    (await call('review', v.parse(ReviewInput, input))) ?? null,
  press: async (input: v.InferInput<typeof PressInput>): Promise<PressOutcome> =>
    (await call('press', v.parse(PressInput, input))) ?? 'stale',
};
