import { dirname } from 'node:path';
import type { Arrival } from '../alert.ts';
import { isAgentSession, isRequest, sessionKey } from '../attention/session.ts';
import type { Report } from '../client/protocol.ts';
import { messageOf } from '../errors.ts';
import { runProgram } from '../programs.ts';
import { logAbout } from '../records/event-log.ts';
import { isRunning } from '../terminal/origin.ts';
import { type Link, readLink } from '../wsl/link.ts';

type Dispatch = (arrival: Arrival) => Promise<Report | undefined>;

const LONGEST_RELAY_MS = 20_000;
const WATCH_MS = 1000;

/** In WSL, hands arrivals to the notifier on Windows in their order. Where that cannot be done, `here` takes them. */
export class HandOver {
  readonly #here: Dispatch;
  /** The last arrival of each session, whose process only this side can watch. */
  readonly #sessions = new Map<string, Arrival>();
  #turn: Promise<unknown> = Promise.resolve();
  #watch: NodeJS.Timeout | undefined;

  constructor(here: Dispatch) {
    this.#here = here;
  }

  get isWatching(): boolean {
    return this.#sessions.size > 0;
  }

  async dispatch(arrival: Arrival): Promise<Report | undefined> {
    const link = readLink();
    if (!link) return this.#here(arrival);
    const last = this.#sessions.get(sessionKey(arrival));
    // Each hand-over starts a Windows program, which the end of a tool that nobody was asked about is not worth.
    if (arrival.kind === 'working' && arrival.request && !isRequest(last?.kind)) return undefined;
    if (!(arrival.kind === 'working' && arrival.request)) this.#remember(arrival);

    const relayed = this.#turn.then(() => relay(link, arrival));
    this.#turn = relayed.catch(() => undefined);
    try {
      const report = await relayed;
      logAbout(arrival, arrival.kind, 'handed to Windows', report?.outcomes);
      return report;
    } catch (error) {
      logAbout(arrival, arrival.kind, `not handed to Windows: ${messageOf(error)}`);
      return this.#here(arrival);
    }
  }

  #remember(arrival: Arrival): void {
    if (arrival.kind === 'end') this.#sessions.delete(sessionKey(arrival));
    else if (arrival.origin.pid && isAgentSession({ ...arrival, key: sessionKey(arrival) }))
      this.#sessions.set(sessionKey(arrival), arrival);
    clearInterval(this.#watch);
    if (this.isWatching) this.#watch = setInterval(() => this.#reportEnds(), WATCH_MS).unref();
  }

  #reportEnds(): void {
    for (const last of this.#sessions.values()) {
      if (!isRunning(last.origin)) void this.dispatch({ ...last, kind: 'end', request: undefined });
    }
  }
}

async function relay({ node, bin }: Link, arrival: Arrival): Promise<Report | undefined> {
  // WSL_INTEROP names the wsl.exe that starts the program, and so the tab.
  const env = { ...process.env, WSL_INTEROP: arrival.origin.env.WSL_INTEROP };
  const input = JSON.stringify({ ...arrival, transcript: undefined });
  const printed = await runProgram(node, [`${bin}\\relay.cjs`], LONGEST_RELAY_MS, { input, env, cwd: dirname(node) });
  return (JSON.parse(printed) as Report | null) ?? undefined;
}
