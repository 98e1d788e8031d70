// Serves one page on loopback, for as long as it is open. Its files hold no data; all else needs the token.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { json } from 'node:stream/consumers';
import { attempt, fixOf, messageOf, UserError } from '../system/errors.ts';
import { packageFile } from '../system/package.ts';
import { isAnotherUsers } from '../platform/connections.ts';

export interface Site {
  readonly actions: Readonly<Record<string, (input: never) => Promise<unknown>>>;
  readState(): unknown;
  /** Reports changes that must show at once, until `signal` aborts. */
  follow(onChange: () => void, signal: AbortSignal): void;
  /** Whether to turn this peer away, whatever secret it has. */
  isBarred(socket: Socket): boolean;
  /** How long to wait for a page: at first, once every tab is closed, and while a tab is elsewhere or asleep. */
  readonly firstVisitMs: number;
  readonly closedMs: number;
  readonly awayMs: number;
}

export interface Served {
  /** It works once, as a browser's command line can be read by other users. */
  readonly address: string;
  /** Rejects where no page came. */
  readonly ended: Promise<void>;
}

const LARGEST_BODY = 16 * 1024;
const FILES = {
  '/': ['settings-page/index.html', 'text/html'],
  '/page.js': ['settings-page/page.js', 'text/javascript'],
  '/page.css': ['settings-page/page.css', 'text/css'],
  '/icon.png': ['assets/icon.png', 'image/png'],
} as const;
const HEADERS = {
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; " +
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  'Content-Type': 'application/json',
  'Cache-Control': 'no-store',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

export async function startServer(site: Site): Promise<Served> {
  const { actions, readState, follow, isBarred, firstVisitMs, closedMs, awayMs } = site;
  // Read now, as an install from the page may remove the copy that this runs from.
  const files = new Map(
    Object.entries(FILES).map(([path, [file, type]]) => [
      path,
      { type, bytes: readFileSync(packageFile('dist', file)) },
    ]),
  );
  const server = createServer((request, response) => void answer(request, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const [ticket, token] = [newSecret(), newSecret()];
  let isTicketUsed = false;

  /** Each open page, with the state that it was last sent. */
  const pages = new Map<ServerResponse, string>();
  /** The tabs that have not said that they are closed. */
  const tabs = new Set<string>();
  let serial = 0;
  let following = startFollowing();
  const ticker = setInterval(update, 1000);
  let deadline = setTimeout(end, firstVisitMs);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { method, url = '', headers } = request;
    const reply = (status: number, body?: unknown): unknown =>
      response.writeHead(status, HEADERS).end(JSON.stringify(body));
    const [path = '', tab = ''] = url.split('?');
    if (headers.host !== host) return reply(403);
    if (method === 'GET') {
      const file = files.get(path);
      return file ? response.writeHead(200, { ...HEADERS, 'Content-Type': file.type }).end(file.bytes) : reply(404);
    }
    if (method !== 'POST' || headers.origin !== `http://${host}`) return reply(403);
    const isEntering = path === '/enter' && !isTicketUsed && bears(request, ticket) && !isAnotherUsers(request.socket);
    if (!isEntering && !bears(request, token)) return reply(403);
    if (isBarred(request.socket)) return reply(403, 'barred');
    if (isEntering) {
      isTicketUsed = true;
      return reply(200, token);
    }
    if (path === '/watch') return watch(response, tab);
    if (path === '/close') {
      tabs.delete(tab);
      awaitReturn();
      return reply(200);
    }
    if (!Object.hasOwn(actions, path.slice(1))) return reply(404);
    // This also refuses a body that does not state its length.
    if (!(Number(headers['content-length']) <= LARGEST_BODY)) return reply(413);
    try {
      const result = await actions[path.slice(1)]!((await json(request)) as never);
      return reply(200, { result, ...publish() });
    } catch (error) {
      return reply(400, { error: [messageOf(error), fixOf(error)].join(' ').trim() });
    }
  }

  /** The page keeps one request open, on which the updates go out. */
  function watch(page: ServerResponse, tab: string): void {
    clearTimeout(deadline);
    tabs.add(tab);
    if (following.signal.aborted) following = startFollowing();
    pages.set(page.writeHead(200, HEADERS), '');
    page.on('close', () => {
      pages.delete(page);
      awaitReturn();
    });
    publish();
  }

  function startFollowing(): AbortController {
    const controller = new AbortController();
    follow(update, controller.signal);
    return controller;
  }

  /** Meanwhile it follows nothing, and so keeps no notifier running. */
  function awaitReturn(): void {
    if (pages.size > 0 || !server.listening) return;
    following.abort();
    clearTimeout(deadline);
    deadline = setTimeout(end, tabs.size > 0 ? awayMs : closedMs);
  }

  function update(): void {
    if (pages.size > 0) attempt(publish);
  }

  function publish(): { serial: number; state: unknown } {
    const news = { serial: ++serial, state: readState() };
    const text = JSON.stringify(news.state);
    for (const [page, last] of pages) {
      if (text !== last) page.write(`${JSON.stringify(news)}\n`);
      pages.set(page, text);
    }
    return news;
  }

  /** An action that is under way still runs to its end. */
  function end(): void {
    clearInterval(ticker);
    following.abort();
    server.close().closeAllConnections();
  }

  const ended = once(server, 'close').then(() => {
    if (isTicketUsed) return;
    throw new UserError('No browser opened the page.', 'Run "toastbell settings --no-open", and open its address.');
  });
  return { address: `http://${host}/?ticket=${ticket}`, ended };
}

const newSecret = (): string => randomBytes(24).toString('hex');

/** A header, since a cookie would also go to every other port of this machine. */
function bears({ headers }: IncomingMessage, secret: string): boolean {
  const [given, wanted] = [Buffer.from(headers.authorization ?? ''), Buffer.from(`Bearer ${secret}`)];
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}
