import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../errors.ts';
import { readAddress } from './address.ts';
import { post } from './post.ts';
import type { Calls } from './protocol.ts';

type Input<Name extends keyof Calls> = Parameters<Calls[Name]>[0];
type Output<Name extends keyof Calls> = ReturnType<Calls[Name]>;

/** Undefined where no notifier answers. */
export async function call<Name extends keyof Calls>(
  name: Name,
  input: Input<Name>,
  timeoutMs = 3000,
): Promise<Output<Name> | undefined> {
  const address = readAddress();
  const reply = address && (await post(address, `/${name}`, JSON.stringify(input), timeoutMs));
  return reply?.status === 'answered' ? (JSON.parse(reply.body) as Output<Name>) : undefined;
}

export const isNotifierRunning = async (): Promise<boolean> => (await call('ping', null, 1000)) !== undefined;

/** Starts the notifier where none runs, and waits for as long as its slowest channel may take. */
export async function callOrStart<Name extends keyof Calls>(name: Name, input: Input<Name>): Promise<Output<Name>> {
  for (const deadline = Date.now() + 15_000; !(await isNotifierRunning()) && Date.now() < deadline; await sleep(25)) {
    (await import('./start.ts')).startNotifier();
  }
  const output = await call(name, input, 40_000);
  if (output === undefined) throw new UserError('The notifier does not answer.', 'Run "toastbell log" to see why.');
  return output;
}
