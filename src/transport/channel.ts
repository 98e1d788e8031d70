// A connection on which both sides speak when they like, a line of JSON at a time.
import { connect, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import { attempt } from '../system/errors.ts';
import { greeting, readAddress } from './address.ts';
import { callOrStart, noAnswer } from './calls.ts';
import { headersOf, type PostOptions } from './post.ts';
import type { Channels, Stream } from './protocol.ts';

export interface Channel<In, Out> extends Stream<Out> {
  readonly closed: AbortSignal;
  /** Returns the way to stop listening. */
  onMessage(listener: (message: In) => void): () => void;
}

/** For a peer that is trusted. */
export function channelOn<In, Out>(stream: Duplex): Channel<In, Out> {
  const closed = new AbortController();
  const close = (): void => (closed.abort(), void stream.destroy());
  const lines = createInterface({ input: stream }).on('close', close).on('error', close);
  stream.on('error', close).on('close', close);
  return {
    closed: closed.signal,
    close,
    onClose: (listener) => closed.signal.addEventListener('abort', listener),
    send: (message) => void (closed.signal.aborted || stream.write(`${JSON.stringify(message)}\n`)),
    onMessage(listener) {
      const onLine = (line: string): void => {
        const message = attempt(() => JSON.parse(line) as In);
        if (message) listener(message);
      };
      lines.on('line', onLine);
      return () => void lines.off('line', onLine);
    },
  };
}

/** Starts the notifier where none runs. After its greeting, the notifier waits to be spoken to. */
export async function connectTo(
  name: keyof Channels,
  caller: Pick<PostOptions, 'pid' | 'secret'> = {},
): Promise<Socket> {
  // A ping would make it observe every session.
  await callOrStart('links', null);
  const { socket: path = '', proof = '' } = readAddress() ?? {};
  return new Promise((resolve, reject) => {
    const socket = connect(path);
    const fail = (): void => reject(noAnswer());
    socket.on('error', fail).once('close', fail);
    socket.once('data', (first) => (String(first) === greeting(proof) ? resolve(socket) : socket.destroy()));
    socket.write(
      [`GET /${name} HTTP/1.1`, 'Connection: Upgrade', 'Upgrade: toastbell', ...headersOf(caller), '', ''].join('\r\n'),
    );
  });
}
