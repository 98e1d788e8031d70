import type { actions } from '../actions.ts';
import type { State } from '../state.ts';

type Actions = typeof actions;
export type Result<Name extends keyof Actions> = Awaited<ReturnType<Actions[Name]>>;

let onState: (state: State) => void;

const post = (name: string, input: unknown = null, secret = sessionStorage.getItem('token')): Promise<Response> =>
  fetch(name, { method: 'POST', headers: { Authorization: `Bearer ${secret}` }, body: JSON.stringify(input) });

/** Throws the server's complaint. */
export async function ask<Name extends keyof Actions>(
  name: Name,
  input: Parameters<Actions[Name]>[0],
): Promise<Result<Name>> {
  const response = await post(name, input);
  const reply = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Error(reply.error);
  onState(reply.state);
  return reply.result;
}

/** Reports each new state, and returns when the server has gone or refuses this page. */
export async function follow(listener: (state: State) => void): Promise<void> {
  onState = listener;
  await redeemTicket();
  const lines = (await post('watch')).body!.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = '', chunk; !(chunk = await lines.read()).done;) {
    const parts = (rest + chunk.value).split('\n');
    rest = parts.pop()!;
    for (const line of parts) onState(JSON.parse(line));
  }
}

/** The address works once. The token that it buys stays with this tab, and so survives a reload. */
async function redeemTicket(): Promise<void> {
  const ticket = new URLSearchParams(location.search).get('ticket');
  if (!ticket) return;
  history.replaceState(null, '', `/${location.hash}`);
  const response = await post('enter', null, ticket);
  if (response.ok) sessionStorage.setItem('token', await response.json());
}
