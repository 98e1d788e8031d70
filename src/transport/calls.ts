import { UserError } from '../system/errors.ts';
import { readAddress } from './address.ts';
import { post, type Reply } from './post.ts';
import { type Calls, LONGEST_START_MS } from './protocol.ts';

type Input<Name extends keyof Calls> = Parameters<Calls[Name]>[0];
type Output<Name extends keyof Calls> = ReturnType<Calls[Name]>;

const GREETING_MS = 1000;
/** As long as the slowest channel may take. */
const LONGEST_ANSWER_MS = 40_000;

async function ask(name: keyof Calls, input: unknown): Promise<Reply> {
  const address = readAddress();
  // The notifier traces who answers. For other calls it wants the terminal, which outlives this process.
  const isAnswering = name === 'press' || name === 'review';
  const caller = isAnswering ? (await import('./identity.ts')).ownIdentity() : {};
  const limits = {
    ...caller,
    greetingMs: isAnswering ? LONGEST_START_MS : GREETING_MS,
    answerMs: name === 'ping' ? GREETING_MS : LONGEST_ANSWER_MS,
  };
  return address ? post(address, `/${name}`, JSON.stringify(input), limits) : { status: 'absent' };
}

/** Undefined where no notifier answers. */
export async function call<Name extends keyof Calls>(
  name: Name,
  input: Input<Name>,
): Promise<Output<Name> | undefined> {
  const reply = await ask(name, input);
  return reply.status === 'answered' ? (JSON.parse(reply.body) as Output<Name>) : undefined;
}

/** Starts the notifier where none answers. It never asks twice where one may have heard. */
export async function callOrStart<Name extends keyof Calls>(name: Name, input: Input<Name>): Promise<Output<Name>> {
  for (const deadline = Date.now() + LONGEST_START_MS; Date.now() < deadline;) {
    const reply = await ask(name, input);
    if (reply.status === 'answered') return JSON.parse(reply.body) as Output<Name>;
    if (reply.status === 'unconfirmed') break;
    (await import('./start.ts')).startNotifier();
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw noAnswer();
}

export const noAnswer = (): UserError =>
  new UserError('The notifier does not answer.', 'Run "toastbell log" to see why.');
