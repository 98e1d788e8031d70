// Serves the board to the surfaces that follow it, each time that it changes.
import type { BoardState, Stream, Surface } from '../transport/protocol.ts';

export interface Follower {
  readonly stream: Stream<BoardState>;
  /** Absent where it only reads, and so gets no buttons. */
  readonly surface: Surface | undefined;
  /** Its process and those above it, as they were when it came. */
  readonly lineage: readonly number[];
}

export class BoardStream {
  /** Each with the state that it was last sent. */
  readonly #followers = new Map<Follower, string>();
  readonly #stateFor: (follower: Follower) => BoardState;

  constructor(stateFor: (follower: Follower) => BoardState) {
    this.#stateFor = stateFor;
  }

  add(follower: Follower): void {
    this.#followers.set(follower, '');
    follower.stream.onClose(() => this.#followers.delete(follower));
    this.publish();
  }

  publish(): void {
    for (const [follower, last] of this.#followers) {
      const state = this.#stateFor(follower);
      const text = JSON.stringify(state);
      if (text !== last) follower.stream.send(state);
      this.#followers.set(follower, text);
    }
  }
}
