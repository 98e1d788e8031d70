// The near end of one connection. It runs beside the notifier, so that a flood costs the notifier nothing.
import type { Readable, Writable } from 'node:stream';
import { fields, type Payload } from '../../agents/payload.ts';
import { NAME_SIZE, tidyText } from '../../message/tidy.ts';
import { attempt, UserError } from '../../system/errors.ts';
import { version } from '../../system/package.ts';
import type { Channel } from '../channel.ts';
import { type FarBoard, type FromHolder, type FromNear, LINK_PROTOCOL, SILENCE_MS } from './protocol.ts';
import { validBoard } from './validate.ts';

const LONGEST_LINE = 8_000_000;
const LONGEST_BANNER = 256_000;

export type NearChannel = Channel<FromNear, FromHolder>;

export interface Far {
  readonly machine: string;
  readonly input: Readable;
  readonly output: Writable;
  onConnected?(): void;
}

/** The far side has broken the protocol or its limits. */
export class Refusal extends Error {}

/** Passes messages both ways until the connection ends, and returns why. Throws where trying again is of no use. */
export async function holdLink({ machine, input, output, onConnected }: Far, notifier: NearChannel): Promise<Error> {
  const [spendLines, spendText, spendAlerts] = [allowance(2000, 200), allowance(32e6, 1e6), allowance(100, 1)];
  const countAlerts = alertCounter();
  let silence: NodeJS.Timeout | undefined;
  let banner = 0;

  function greet(line: string): void {
    if ((banner += line.length + 1) > LONGEST_BANNER) throw new Refusal('it does not speak as toastbell does');
    const hello = parse(line.slice(line.indexOf('{"toastbell"')));
    if (!hello.toastbell) return;
    checkHello(hello, machine);
    silence = setTimeout(() => input.destroy(new Error('it has stopped answering')), SILENCE_MS);
    notifier.send({ type: 'connected' });
    onConnected?.();
  }

  function take(line: string): void {
    silence?.refresh();
    spendLines(1);
    const message = parse(line);
    if (typeof message.type === 'string' && message.type !== 'board') return;
    const board = validBoard(message);
    if (!board) throw new Refusal('it has sent what is not a message of toastbell');
    spendAlerts(countAlerts(board));
    notifier.send(board);
  }

  const stopListening = notifier.onMessage((message) => {
    if (output.writableLength > LONGEST_BANNER) input.destroy(new Refusal('it does not read its messages'));
    else if (silence) output.write(`${JSON.stringify(message)}\n`);
  });
  const onClosed = (): unknown => input.destroy(new Error('the notifier here has stopped'));
  notifier.closed.addEventListener('abort', onClosed);
  output.on('error', () => undefined);
  try {
    let rest = '';
    for await (const chunk of input.setEncoding('utf8') as AsyncIterable<string>) {
      spendText(chunk.length);
      const lines = chunk.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop()!;
      if (rest.length > LONGEST_LINE) throw new Refusal('it has sent too long a line');
      for (const line of lines) (silence ? take : greet)(line);
    }
    return new Error(silence ? 'the connection has ended' : 'the command ended before toastbell answered there');
  } catch (error) {
    if (error instanceof UserError) throw error;
    return error as Error;
  } finally {
    clearTimeout(silence);
    stopListening();
    notifier.closed.removeEventListener('abort', onClosed);
  }
}

const parse = (line: string): Payload => fields(attempt(() => JSON.parse(line)));

function checkHello({ toastbell, protocol, version: theirs }: Payload, machine: string): void {
  const install = `Run "npm start" in a clone of toastbell on ${machine}, or "toastbell install" if it has that command.`;
  if (toastbell === 'absent') throw new UserError(`toastbell is not set up on ${machine}.`, install);
  if (protocol === LINK_PROTOCOL) return;
  const there = typeof theirs === 'string' ? tidyText(theirs, NAME_SIZE) : 'an older version';
  const older = Number(protocol) > LINK_PROTOCOL ? 'this machine' : machine;
  throw new UserError(`toastbell ${version} here cannot link to ${there} on ${machine}.`, `Upgrade it on ${older}.`);
}

/** Allows a burst, and then a steady rate for each second. */
function allowance(burst: number, rate: number): (cost: number) => void {
  let [left, at] = [burst, performance.now()];
  return (cost) => {
    const now = performance.now();
    [left, at] = [Math.min(burst, left + ((now - at) / 1000) * rate) - cost, now];
    if (left < 0) throw new Refusal('it sends too much');
  };
}

/** Counts the sessions of a board whose notification it could put up or replace. */
function alertCounter(): (board: FarBoard) => number {
  const last = new Map<string, string>();
  return ({ ids, changed }) => {
    for (const id of last.keys()) if (!ids.includes(id)) last.delete(id);
    return changed.filter(({ id, requests, result, isMuted, isWatched, isSnoozed, test }) => {
      const [before, now] = [last.get(id), JSON.stringify([requests, result, isMuted, isWatched, isSnoozed, test])];
      last.set(id, now);
      return now !== before && (requests.length > 0 || result);
    }).length;
  };
}
