import { call } from '../../src/transport/calls.ts';
import { followBoard } from '../../src/transport/follow.ts';
import { defer } from './scope.ts';
import { waitFor } from './wait.ts';

/** Follows the board from this process, as the page does. Returns the way to open the one request in full. */
export function followAsPage({ scope, toastbellHome }) {
  const [before, stop] = [process.env.TOASTBELL_HOME, new AbortController()];
  process.env.TOASTBELL_HOME = toastbellHome;
  let board;
  const following = followBoard('page', (latest) => (board = latest), stop.signal);
  defer(scope, async () => {
    stop.abort();
    await following;
    if (before === undefined) delete process.env.TOASTBELL_HOME;
    else process.env.TOASTBELL_HOME = before;
  });
  return () =>
    waitFor(async () => {
      const { buttons } = board.rows[0].requests[0];
      const review = await call('review', { token: buttons.at(-1).token, isRevealed: false });
      return review && { ...review, buttons: [...review.buttons, ...buttons] };
    }, 'a request to review');
}
