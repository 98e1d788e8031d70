// The one sender: when to try again, and what to say of a failure.
import { STATUS_CODES } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Outcome } from '../../platform/platform.ts';
import type { SettingKey } from '../../config/schema.ts';
import { codeOf } from '../../system/errors.ts';
import { type Post, proxyFor, type Reply, send } from './post.ts';

export interface Destination {
  /** The setting that turns it on. */
  readonly key: SettingKey & `push.${string}.${'url' | 'token'}`;
  /** After this status the address is not called again. */
  readonly goneStatus?: number;
  /** Explains a refusal that is the service's own. It is not retried. */
  advise?(reply: Reply): string | undefined;
}

/** The pause doubles with each try. ntfy allows a message every 5 s, which the three pauses outlast. */
export const PATIENCE = { tries: 4, firstPauseMs: 1000, requestMs: 10_000, totalMs: 45_000 };

interface Failure {
  readonly cause: string;
  readonly advice?: string | undefined;
  readonly mayPass?: boolean;
  readonly retryAfterMs?: number | undefined;
}

const goneAddresses = new Set<string>();

export async function deliver(
  destination: Destination,
  post: Post,
  configuredProxy: string,
  { tries, firstPauseMs, requestMs, totalMs }: typeof PATIENCE,
): Promise<Omit<Outcome, 'channel'>> {
  const proxy = proxyFor(post.url, configuredProxy);
  const end = performance.now() + totalMs;
  for (let tried = 1; ; tried++) {
    const failure = await tryOnce(destination, post, proxy, requestMs);
    const count = tried > 1 ? ` after ${tried} tries` : '';
    if (!failure) return { status: 'ok', detail: `sent${count}` };
    const { cause, advice, mayPass, retryAfterMs } = failure;
    const pauseMs = retryAfterMs ?? firstPauseMs * 2 ** (tried - 1);
    if (!mayPass || tried >= tries || performance.now() + pauseMs + requestMs > end) {
      const detail = `${cause}${proxy ? ' through the proxy' : ''}${count}${advice ? `; ${advice}` : ''}`;
      return { status: 'failed', detail };
    }
    await sleep(pauseMs);
  }
}

async function tryOnce(to: Destination, post: Post, proxy: URL | undefined, ms: number): Promise<Failure | undefined> {
  if (goneAddresses.has(post.url.href)) return { cause: 'not sent', advice: `${to.key} no longer exists` };
  const signal = AbortSignal.timeout(ms);
  try {
    const reply = await send(post, proxy, signal);
    if (reply.status === to.goneStatus) goneAddresses.add(post.url.href);
    return reply.status >= 200 && reply.status < 300 ? undefined : refusal(to, reply);
  } catch (error) {
    return signal.aborted ? { cause: `no answer within ${ms / 1000} s`, mayPass: true } : networkFailure(error);
  }
}

function refusal({ key, advise }: Destination, reply: Reply): Failure {
  const { status, retryAfterMs } = reply;
  const cause = `HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  const advice = advise?.(reply);
  if (advice) return { cause, advice };
  if (status === 429 || status >= 500) return { cause, mayPass: true, retryAfterMs };
  if (status === 407) return { cause, advice: 'put the user and password of the proxy in push.proxy' };
  return { cause, advice: `${status < 400 ? 'redirects are not followed, so ' : ''}check ${key}` };
}

/** Gives only the code, as the message names the host. */
function networkFailure(error: unknown): Failure {
  const code = codeOf(error) ?? 'unknown cause';
  if (!/CERT|SIGNATURE/.test(code)) return { cause: `no connection (${code})`, mayPass: true };
  const advice = "if its authority is your company's, name that certificate in NODE_EXTRA_CA_CERTS";
  return { cause: `untrusted certificate (${code})`, advice };
}
