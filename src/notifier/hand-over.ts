import { dirname } from 'node:path';
import { isRequest, type SessionEvent } from '../sessions/event.ts';
import { isAgentSession, sessionKey } from '../sessions/session.ts';
import type { Report } from '../transport/protocol.ts';
import { messageOf } from '../system/errors.ts';
import { runProgram } from '../system/programs.ts';
import { createQueue } from '../system/queue.ts';
import { logAbout } from '../channels/log.ts';
import type { Loop } from './loop.ts';
import { type Link, readLink } from '../platform/wsl/link.ts';
import { platform } from '../platform/platform.ts';

type Dispatch = Loop['dispatch'];

const LONGEST_RELAY_MS = 20_000;
const WATCH_MS = 1000;

/** In WSL, hands events to the notifier on Windows in their order. Where that cannot be done, `here` takes them. */
export class HandOver {
  readonly #here: Dispatch;
  /** The last event of each session, whose process only this side can watch. */
  readonly #sessions = new Map<string, SessionEvent>();
  readonly #queue = createQueue();
  #watch: NodeJS.Timeout | undefined;

  constructor(here: Dispatch) {
    this.#here = here;
  }

  get isWatching(): boolean {
    return this.#sessions.size > 0;
  }

  async dispatch(event: SessionEvent): ReturnType<Dispatch> {
    const link = readLink();
    if (!link) return this.#here(event);
    const last = this.#sessions.get(sessionKey(event));
    // Each hand-over starts a Windows program, which the end of a tool that nobody was asked about is not worth.
    if (event.kind !== 'progress') this.#remember(event);
    else if (!isRequest(last?.kind)) return { report: Promise.resolve(undefined) };

    try {
      const report = await this.#queue(() => relay(link, event));
      logAbout(event, event.kind, 'handed to Windows', report?.outcomes);
      return { report: Promise.resolve(report) };
    } catch (error) {
      logAbout(event, event.kind, `not handed to Windows: ${messageOf(error)}`);
      return this.#here(event);
    }
  }

  #remember(event: SessionEvent): void {
    if (event.kind === 'end') this.#sessions.delete(sessionKey(event));
    else if (event.origin.pid && isAgentSession(event)) this.#sessions.set(sessionKey(event), event);
    clearInterval(this.#watch);
    if (this.isWatching) this.#watch = setInterval(() => this.#reportEnds(), WATCH_MS).unref();
  }

  #reportEnds(): void {
    for (const last of this.#sessions.values()) {
      if (!platform.isRunning(last.origin))
        void this.dispatch({ ...last, id: `${last.id} end`, kind: 'end', detail: undefined });
    }
  }
}

async function relay({ node, bin }: Link, event: SessionEvent): Promise<Report | undefined> {
  // WSL_INTEROP names the wsl.exe that starts the program, and so the tab.
  const env = { ...process.env, WSL_INTEROP: event.origin.env.WSL_INTEROP };
  const input = JSON.stringify({ ...event, transcript: undefined });
  const printed = await runProgram(node, [`${bin}\\relay.cjs`], LONGEST_RELAY_MS, { input, env, cwd: dirname(node) });
  return (JSON.parse(printed) as Report | null) ?? undefined;
}
