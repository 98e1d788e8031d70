import { dirname } from 'node:path';
import type { SessionEvent } from '../sessions/event.ts';
import { isAgentSession, isRequest, sessionKey } from '../sessions/session.ts';
import type { Report } from '../transport/protocol.ts';
import { messageOf } from '../system/errors.ts';
import { runProgram } from '../system/programs.ts';
import { logAbout } from '../channels/log.ts';
import { type Link, readLink } from '../platform/wsl/link.ts';
import { platform } from '../platform/platform.ts';

type Dispatch = (sessionEvent: SessionEvent) => Promise<Report | undefined>;

const LONGEST_RELAY_MS = 20_000;
const WATCH_MS = 1000;

/** In WSL, hands arrivals to the notifier on Windows in their order. Where that cannot be done, `here` takes them. */
export class HandOver {
  readonly #here: Dispatch;
  /** The last sessionEvent of each session, whose process only this side can watch. */
  readonly #sessions = new Map<string, SessionEvent>();
  #turn: Promise<unknown> = Promise.resolve();
  #watch: NodeJS.Timeout | undefined;

  constructor(here: Dispatch) {
    this.#here = here;
  }

  get isWatching(): boolean {
    return this.#sessions.size > 0;
  }

  async dispatch(sessionEvent: SessionEvent): Promise<Report | undefined> {
    const link = readLink();
    if (!link) return this.#here(sessionEvent);
    const last = this.#sessions.get(sessionKey(sessionEvent));
    // Each hand-over starts a Windows program, which the end of a tool that nobody was asked about is not worth.
    if (sessionEvent.kind === 'working' && sessionEvent.request && !isRequest(last?.kind)) return undefined;
    if (!(sessionEvent.kind === 'working' && sessionEvent.request)) this.#remember(sessionEvent);

    const relayed = this.#turn.then(() => relay(link, sessionEvent));
    this.#turn = relayed.catch(() => undefined);
    try {
      const report = await relayed;
      logAbout(sessionEvent, sessionEvent.kind, 'handed to Windows', report?.outcomes);
      return report;
    } catch (error) {
      logAbout(sessionEvent, sessionEvent.kind, `not handed to Windows: ${messageOf(error)}`);
      return this.#here(sessionEvent);
    }
  }

  #remember(sessionEvent: SessionEvent): void {
    if (sessionEvent.kind === 'end') this.#sessions.delete(sessionKey(sessionEvent));
    else if (sessionEvent.origin.pid && isAgentSession({ ...sessionEvent, key: sessionKey(sessionEvent) }))
      this.#sessions.set(sessionKey(sessionEvent), sessionEvent);
    clearInterval(this.#watch);
    if (this.isWatching) this.#watch = setInterval(() => this.#reportEnds(), WATCH_MS).unref();
  }

  #reportEnds(): void {
    for (const last of this.#sessions.values()) {
      if (!platform.isRunning(last.origin)) void this.dispatch({ ...last, kind: 'end', request: undefined });
    }
  }
}

async function relay({ node, bin }: Link, sessionEvent: SessionEvent): Promise<Report | undefined> {
  // WSL_INTEROP names the wsl.exe that starts the program, and so the tab.
  const env = { ...process.env, WSL_INTEROP: sessionEvent.origin.env.WSL_INTEROP };
  const input = JSON.stringify({ ...sessionEvent, transcript: undefined });
  const printed = await runProgram(node, [`${bin}\\relay.cjs`], LONGEST_RELAY_MS, { input, env, cwd: dirname(node) });
  return (JSON.parse(printed) as Report | null) ?? undefined;
}
