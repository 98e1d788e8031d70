// Runs in node.exe. Posts stdin to the notifier as a hook would, and prints the time at which it began.
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { readAddress } from '../../src/transport/address.ts';
import { post } from '../../src/transport/post.ts';

/** So that the end of this process does not compete with the toast. */
const LINGER_MS = 50;

async function main(): Promise<void> {
  const [body, address] = [await buffer(process.stdin), readAddress()];
  if (!address) throw new Error('No notifier runs.');
  // Its parent stands for the agent, as an event of one that has exited is not shown.
  const began = Date.now();
  const { status } = await post(address, '/hook/gemini/Notification', body, { greetingMs: 3000 });
  if (status !== 'answered') throw new Error(`The notifier is ${status}.`);
  await sleep(LINGER_MS);
  console.log(String(began));
}

void main();
