import type { actions } from '../actions.ts';
import type { boardActions } from '../board.ts';
import type { State } from '../state.ts';

type Actions = typeof actions & typeof boardActions;
export type Result<Name extends keyof Actions> = Awaited<ReturnType<Actions[Name]>>;

/** `barred`: an agent has started this browser. */
export type Ending = 'expired' | 'barred';

const RETRY_MS = 400;
const MOST_RETRIES = 10;
const OTHER_TABS_MS = 2000;

/** Read once, as the address is then cleared of it. */
export const query = new URLSearchParams(location.search);

let onState: (state: State) => void;
let newest = 0;

/** A reply and the stream can overtake each other. */
function take({ serial, state }: { serial: number; state: State }): void {
  if (serial < newest) return;
  newest = serial;
  onState(state);
}

const post = (name: string, input: unknown = null, secret = sessionStorage.getItem('token')): Promise<Response> =>
  fetch(name, {
    method: 'POST',
    headers: { Authorization: `Bearer ${secret}` },
    body: JSON.stringify(input),
    // What is sent as the page goes must still arrive.
    keepalive: !name.startsWith('watch'),
  });

/** Throws the server's complaint. */
export async function ask<Name extends keyof Actions>(
  name: Name,
  input: Parameters<Actions[Name]>[0],
): Promise<Result<Name>> {
  const response = await post(name, input);
  const reply = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Error(reply.error);
  take(reply);
  return reply.result;
}

/** Reports each new state, through cuts of the stream. Returns when the server has gone or refuses this page. */
export async function follow(listener: (state: State) => void): Promise<Ending> {
  onState = listener;
  if ((await redeemTicket()) === 'barred') return 'barred';
  await shareToken();
  const tab = sessionStorage.getItem('tab') ?? crypto.randomUUID();
  sessionStorage.setItem('tab', tab);
  tellOfClosing(tab);
  for (let retries = 0; retries < MOST_RETRIES; retries++) {
    const response = await post(`watch?${tab}`).catch(() => undefined);
    if (response && !response.ok) return refusalOf(response);
    if (response) await readStates(response).catch(() => undefined);
    if (response) retries = 0;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  return 'expired';
}

const refusalOf = async (response: Response): Promise<Ending> =>
  (await response.text()) === '"barred"' ? 'barred' : 'expired';

async function readStates(response: Response): Promise<void> {
  const lines = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = '', chunk; !(chunk = await lines.read()).done;) {
    const parts = (rest + chunk.value).split('\n');
    rest = parts.pop()!;
    for (const line of parts) take(JSON.parse(line));
  }
}

/** The address works once. The token that it buys stays with this tab, and so survives a reload. */
async function redeemTicket(): Promise<Ending | void> {
  const ticket = query.get('ticket');
  if (!ticket) return;
  history.replaceState(null, '', `/${location.hash}`);
  const response = await post('enter', null, ticket);
  if (!response.ok) return refusalOf(response);
  sessionStorage.setItem('token', await response.json());
}

/** A new tab gets the token from one that is open. The channel reaches only this origin in this browser's profile. */
function shareToken(): Promise<void> {
  const tabs = new BroadcastChannel('token');
  return new Promise((resolve) => {
    tabs.addEventListener('message', ({ data }: MessageEvent<string | null>) => {
      const token = sessionStorage.getItem('token');
      if (token && !data) tabs.postMessage(token);
      if (!token && data) resolve(sessionStorage.setItem('token', data));
    });
    if (sessionStorage.getItem('token')) return resolve();
    tabs.postMessage(null);
    setTimeout(resolve, OTHER_TABS_MS);
  });
}

/** Only a tab that goes to another address, from which it may come back, has a `pageswap` before its `pagehide`. */
function tellOfClosing(tab: string): void {
  if (!('onpageswap' in globalThis)) return;
  let isLeaving = false;
  addEventListener('pageswap', () => (isLeaving = true));
  addEventListener('pageshow', () => (isLeaving = false));
  addEventListener('pagehide', () => isLeaving || post(`close?${tab}`));
}
