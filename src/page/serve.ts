// A bundle of its own, so that no other command parses it.
import { actions } from './actions.ts';
import { type Served, startServer } from './server.ts';
import { readState } from './state.ts';

export { openBrowser } from '../platform/open-browser.ts';

export const servePage = (): Promise<Served> =>
  startServer({ actions, readState, firstVisitMs: 180_000, reloadMs: 5000 });
