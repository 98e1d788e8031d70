// One HTTP exchange on `node:net`. Loading `node:http` would add a fifth to the time of a hook that starts Node.
import { connect } from 'node:net';
import { DESKTOP_VARIABLES, TERMINAL_VARIABLES } from '../platform/variables.ts';
import { type Address, greeting } from './address.ts';

export type Reply =
  | { readonly status: 'answered'; readonly body: string }
  /** `absent`: nobody is there. `silent`: it has not got the body. `unconfirmed`: it may have. */
  | { readonly status: 'absent' | 'silent' | 'unconfirmed' };

export interface PostOptions {
  /** How long to wait for the notifier's proof, and then for its answer. */
  readonly greetingMs: number;
  readonly answerMs?: number;
  /** The agent's process. */
  readonly pid?: number;
  /** Proves that `pid` is the caller's own. */
  readonly secret?: string;
  /** Makes it a stream, which lasts until either side ends it. */
  readonly onLine?: (line: string) => void;
  readonly signal?: AbortSignal;
}

/** Who calls, and from which terminal. */
export const headersOf = ({ pid = process.ppid, secret }: Pick<PostOptions, 'pid' | 'secret'>): string[] => [
  'Host: toastbell',
  `X-Pid: ${pid}`,
  ...(secret ? [`X-Secret: ${secret}`] : []),
  ...[...new Set([...TERMINAL_VARIABLES, ...DESKTOP_VARIABLES])].map(
    (name) => `X-${name}: ${process.env[name]?.replace(/\p{Cc}/gu, '') ?? ''}`,
  ),
];

export function post(address: Address, path: string, body: Uint8Array | string, options: PostOptions): Promise<Reply> {
  const { greetingMs, answerMs = greetingMs, onLine, signal } = options;
  const head = [`PUT ${path} HTTP/1.1`, 'Expect: 100-continue', ...headersOf(options)];

  return new Promise((resolve) => {
    const socket = connect(address.socket).setEncoding('utf8');
    let received = '';
    let isSent = false;
    const finish = (reply: Reply): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', onClose);
      socket.destroy();
      resolve(reply);
    };
    let timer = setTimeout(() => finish({ status: 'silent' }), greetingMs);
    const onClose = (): void => finish({ status: isSent ? 'unconfirmed' : 'absent' });

    signal?.addEventListener('abort', onClose);
    socket.on('error', onClose).on('close', onClose);
    socket.on('data', (chunk: string) => {
      received += chunk;
      if (!isSent && received === greeting(address.proof)) {
        [isSent, received] = [true, ''];
        clearTimeout(timer);
        if (!onLine) timer = setTimeout(() => finish({ status: 'unconfirmed' }), answerMs);
        socket.write(body);
      }
      if (!isSent) return;
      // Past the head, which ends its lines in CR, every answer is a line of JSON.
      const lines = received.split('\n');
      received = lines.pop()!;
      for (const line of lines.filter((one) => !one.endsWith('\r'))) {
        if (onLine) onLine(line);
        else finish({ status: 'answered', body: line });
      }
    });
    socket.write([...head, `Content-Length: ${Buffer.byteLength(body)}`, '', ''].join('\r\n'));
  });
}
