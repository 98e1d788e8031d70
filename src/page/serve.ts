// A bundle of its own, so that no other command parses it.
import { actions } from './actions.ts';
import { boardActions, currentBoard, keepBoard } from './board.ts';
import { isAnAgents } from './peer.ts';
import { type Served, startServer } from './server.ts';
import { readState } from './state.ts';

export { openBrowser } from '../platform/open-browser.ts';

export const servePage = (): Promise<Served> =>
  startServer({
    actions: { ...actions, ...boardActions },
    readState,
    follow: keepBoard,
    // An agent may use a page that it has started itself, as the notifier takes no answer from that one.
    isBarred: (socket) => isAnAgents(socket) && !currentBoard().isAgentsPage,
    firstVisitMs: 180_000,
    closedMs: 5000,
    awayMs: 16 * 3_600_000,
  });
