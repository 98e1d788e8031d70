// The hook's side of waiting for an answer.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Address, readAddress } from './address.ts';
import { post } from './post.ts';
import { type Hook, LONGEST_START_MS, type WaitLine } from './protocol.ts';

/** Unless the notifier has seen the agent's dialog by then, the agent may be waiting for this hook. */
const LONGEST_UNSURE_MS = 1500;
const LARGEST_PAYLOAD = 1024 * 1024;
/** A notifier that keeps dying is left to the next hook. */
const MOST_REVIVALS = 3;

/**
 * Resolves with what the hook should print, or with nothing once no answer can come. Where the notifier is killed,
 * it offers the same request to the next, which makes new tokens for it.
 */
export async function waitForAnswer(
  { agent, id, payload }: Hook,
  pid: number,
  revive: (lost: Address) => Promise<void>,
): Promise<object | undefined> {
  const giveUp = new AbortController();
  const giveUpIn = (ms: number): NodeJS.Timeout => setTimeout(() => giveUp.abort(), ms);
  let timer: NodeJS.Timeout | undefined = giveUpIn(LONGEST_UNSURE_MS);
  let output: object | undefined;
  const onLine = (text: string): void => {
    const line = JSON.parse(text) as WaitLine;
    timer = void clearTimeout(timer);
    output ??= line.output;
    if (!line.hasDialog) giveUp.abort();
  };
  const options = { greetingMs: LONGEST_UNSURE_MS, pid, onLine, signal: giveUp.signal };
  const lost = new Set<string>();
  while (payload.length <= LARGEST_PAYLOAD && !giveUp.signal.aborted) {
    const address = readAddress();
    if (address && !lost.has(address.socket)) {
      const body = JSON.stringify({ agent, id, payload: payload.toString() });
      const { status } = await post(address, '/stream/wait', body, options);
      const hasStopped = status === 'unconfirmed' && !readAddress();
      if (giveUp.signal.aborted || status === 'silent' || hasStopped) break;
      if (lost.add(address.socket).size > MOST_REVIVALS) break;
      // Beside a dialog that has been seen, this hook holds nothing up.
      timer ??= giveUpIn(LONGEST_START_MS);
      await revive(address);
    }
    // The notifier is still starting.
    await sleep(20);
  }
  return output;
}
