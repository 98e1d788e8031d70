// The hook's side of waiting for an answer.
import { setTimeout as sleep } from 'node:timers/promises';
import { readAddress } from './address.ts';
import { post } from './post.ts';
import type { Hook, WaitLine } from './protocol.ts';

/** Unless the notifier has seen the agent's dialog by then, the agent may be waiting for this hook. */
const LONGEST_UNSURE_MS = 1500;
const LARGEST_PAYLOAD = 1024 * 1024;

/** Resolves with what the hook should print, or with nothing once no answer can come. */
export async function waitForAnswer({ agent, id, payload }: Hook, pid: number): Promise<object | undefined> {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), LONGEST_UNSURE_MS);
  let output: object | undefined;
  const onLine = (text: string): void => {
    clearTimeout(timer);
    ({ output } = JSON.parse(text) as WaitLine);
    if (output) giveUp.abort();
  };
  const options = { greetingMs: LONGEST_UNSURE_MS, pid, onLine, signal: giveUp.signal };
  while (payload.length <= LARGEST_PAYLOAD && !giveUp.signal.aborted) {
    const address = readAddress();
    const body = JSON.stringify({ agent, id, payload: payload.toString() });
    if (address && (await post(address, '/stream/wait', body, options)).status !== 'absent') break;
    // The notifier is still starting.
    await sleep(20);
  }
  return output;
}
