// Hears the presses on a Telegram bot's buttons, by long polling.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '../../config/schema.ts';
import { logEvent } from '../log.ts';
import { proxyFor, send } from './post.ts';
import { botPost } from './services.ts';

/** Telegram's `CallbackQuery`. */
export interface Callback {
  readonly id: string;
  readonly data?: string;
  readonly from?: { readonly id: number };
  readonly message?: { readonly message_id: number; readonly chat?: { readonly id: number } };
}

interface Update {
  readonly update_id: number;
  readonly callback_query?: Callback;
}

const POLL_SECONDS = 25;
const SHORTEST_POLL_MS = 1000;
const LONGEST_PAUSE_MS = 15_000;
const CONFLICT = 409;

/** Ends when `signal` aborts, or on a conflict: Telegram lets only one program read a bot. */
export async function hearPresses(
  config: Config,
  onPress: (callback: Callback) => Promise<void>,
  signal: AbortSignal,
): Promise<'stopped' | 'conflict'> {
  let offset: number | undefined;
  for (let failures = 0; !signal.aborted;) {
    const earliestNext = performance.now() + Math.min(SHORTEST_POLL_MS * 2 ** failures, LONGEST_PAUSE_MS);
    const { status, updates, retryAfterMs = 0 } = await poll(config, offset, signal);
    if (signal.aborted) break;
    if (status === CONFLICT) return 'conflict';
    failures = updates ? 0 : failures + 1;
    const cause = status ? `HTTP ${status}` : 'no connection';
    if (failures === 1) logEvent({ event: 'push', note: `Telegram's buttons cannot be read (${cause}); trying again` });
    for (const { update_id, callback_query } of updates ?? []) {
      offset = update_id + 1;
      if (callback_query) await onPress(callback_query);
    }
    const pauseMs = updates?.length ? 0 : Math.max(retryAfterMs, earliestNext - performance.now());
    await sleep(pauseMs, undefined, { signal }).catch(() => undefined);
  }
  return 'stopped';
}

async function poll(config: Config, offset: number | undefined, signal: AbortSignal) {
  // The empty list undoes a filter that another program may have left on the bot.
  const post = botPost(config, 'getUpdates', { offset, limit: 10, timeout: POLL_SECONDS, allowed_updates: [] });
  let updates: Update[] | undefined;
  const onResult = (result: unknown): void => void (updates = Array.isArray(result) ? result : undefined);
  const call = new AbortController();
  const abort = (): void => call.abort();
  const timer = setTimeout(abort, (POLL_SECONDS + 10) * 1000);
  signal.addEventListener('abort', abort);
  const proxy = proxyFor(post.url, config['push.proxy']);
  const reply = await send({ ...post, onResult }, proxy, call.signal).catch(() => undefined);
  clearTimeout(timer);
  signal.removeEventListener('abort', abort);
  return { ...reply, updates };
}
