// One request. It uses node:http, as the fetch of Node 20 takes no proxy.
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import tls from 'node:tls';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { getProxyForUrl } from 'proxy-from-env';
import { attempt } from '../../system/errors.ts';
import { once } from '../../system/once.ts';
import { version } from '../../system/package.ts';
import { parseAddress } from './address.ts';

export interface Post {
  /** A user and password in it become Basic authentication, unless there is a token. */
  readonly url: URL;
  readonly token?: string;
  readonly json: object;
  /** Gets the `result` in the JSON of a success. */
  onResult?(result: unknown): void;
}

/** Numbers only, as a server's text may quote the address. */
export interface Reply {
  readonly status: number;
  /** The service's own error code. */
  readonly code?: number;
  readonly retryAfterMs?: number | undefined;
}

const REFUSAL_BYTES = 16 * 1024;
const RESULT_BYTES = 1024 * 1024;

/** A company's own authority is in the system's store, which Node can read from 22.15. */
const authorities = once(() => {
  const { getCACertificates: list } = tls as { getCACertificates?: (store: string) => string[] };
  return list && [...list('default'), ...list('system')];
});

export function proxyFor(url: URL, configured: string): URL | undefined {
  if (configured) return parseAddress(configured, 'push.proxy');
  const found = getProxyForUrl(url.href);
  if (!found) return undefined;
  // A bare host:port is an HTTP proxy, as for curl, but the library gives it the destination's scheme.
  const hadScheme = Object.values(process.env).includes(found);
  return parseAddress(hadScheme ? found : found.replace(/^https/, 'http'), 'the proxy in the environment');
}

export async function send(post: Post, proxy: URL | undefined, signal: AbortSignal): Promise<Reply> {
  const { url, token, json, onResult } = post;
  const [{ request }, ProxyAgent] = url.protocol === 'https:' ? [https, HttpsProxyAgent] : [http, HttpProxyAgent];
  const connection = { ca: authorities(), signal };
  const agent = proxy ? new ProxyAgent(proxy, connection) : false;
  const headers = {
    'Content-Type': 'application/json',
    'User-Agent': `toastbell/${version}`,
    ...(token && { Authorization: `Bearer ${token}` }),
  };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const outgoing = request(url, { ...connection, method: 'POST', headers, agent }, resolve);
    outgoing.on('error', reject).end(Buffer.from(JSON.stringify(json)));
  });
  const status = response.statusCode!;
  // Of the refusals, only a rate limit says more than its status does.
  const room = status === 429 ? REFUSAL_BYTES : status === 200 && onResult && RESULT_BYTES;
  const body = room ? await readJson(response, room) : undefined;
  response.destroy();
  if (status === 200) onResult?.(body?.result);
  const seconds = Number(body?.retry_after ?? body?.parameters?.retry_after);
  const waits = [seconds * 1000, retryAfterMs(response.headers['retry-after'])];
  return { status, code: Number(body?.code), retryAfterMs: waits.find((ms) => ms >= 0) };
}

/** The header holds seconds or a date. */
const retryAfterMs = (header = ''): number =>
  /^[\d.]+$/.test(header) ? +header * 1000 : Date.parse(header) - Date.now();

interface Body {
  readonly result?: unknown;
  readonly code?: unknown;
  readonly retry_after?: unknown;
  readonly parameters?: { readonly retry_after?: unknown };
}

async function readJson(response: IncomingMessage, room: number): Promise<Body | undefined> {
  let text = '';
  for await (const chunk of response) {
    text += chunk;
    if (text.length > room) return undefined;
  }
  return attempt(() => JSON.parse(text) as Body);
}
