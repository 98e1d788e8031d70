import { type SessionEvent, isAlert } from '../sessions/event.ts';
import { attend } from '../sessions/observe.ts';
import { nextLookMs } from '../sessions/pace.ts';
import { receive } from '../sessions/receive.ts';
import { due, review } from '../sessions/review.ts';
import { byUrgency, sessionKey } from '../sessions/session.ts';
import { type Board, type Effect, endSession } from '../sessions/world.ts';
import type { Report } from '../transport/protocol.ts';
import { configFile, loadConfig } from '../config/read.ts';
import type { Config } from '../config/schema.ts';
import { readSessions, writeSessions } from './session-store.ts';
import { logAbout } from '../channels/log.ts';
import { randomId } from '../transport/listen.ts';
import { perform } from './effects.ts';
import { sense } from './observe.ts';
import { platform } from '../platform/platform.ts';

const MOST_SESSIONS = 200;
const SAVE_DELAY_MS = 20;

/** Keeps the board, runs the rules on it at each event and in between, and has their effects performed. */
export class Dispatcher {
  readonly #board: Board = { sessions: readSessions() };
  readonly #onError: (error: unknown) => undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #look: { at: number; timer: NodeJS.Timeout } | undefined;
  #saving: NodeJS.Timeout | undefined;
  #isStopped = false;

  constructor(onError: (error: unknown) => undefined) {
    this.#onError = onError;
  }

  /** Something is still to be watched, so the notifier must stay. */
  get isWatching(): boolean {
    return this.#look !== undefined;
  }

  dispatch(sessionEvent: SessionEvent): Promise<Report | undefined> {
    const board = this.#board;
    return this.#inTurn(async (config) => {
      const received = receive(board, sessionEvent, Date.now(), randomId());
      const session = board.sessions.find(({ key }) => key === sessionKey(sessionEvent));
      if (session) session.origin = platform.withCurrentWindow(session.origin, session.project);
      const alerts =
        session && isAlert(sessionEvent.kind)
          ? due(board, session, await sense([session.origin], board.sessions), config)
          : [];
      // The end of every tool would crowd all else out of the log.
      const isToolEnd = sessionEvent.kind === 'working' && !sessionEvent.startsTurn && !sessionEvent.isBackground;
      if (alerts.length === 0 && !isToolEnd)
        logAbout(sessionEvent, sessionEvent.kind, isAlert(sessionEvent.kind) ? 'known already' : 'no alert is due');
      const surplus =
        board.sessions.length > MOST_SESSIONS ? board.sessions.toSorted(byUrgency).slice(MOST_SESSIONS) : [];
      return [
        ...received,
        ...alerts,
        ...surplus.flatMap((old) => endSession(board, old, 'there are too many sessions')),
      ];
    });
  }

  /** The user has clicked a session's toast. */
  attend(id: string): undefined {
    void this.#inTurn(() =>
      this.#board.sessions.flatMap((session) => (session.id === id ? attend(session, 'it was clicked') : [])),
    );
  }

  look(): void {
    clearTimeout(this.#look?.timer);
    this.#look = undefined;
    void this.#inTurn(async (config) => {
      const { sessions } = this.#board;
      return review(
        this.#board,
        await sense(
          sessions.map(({ origin }) => origin),
          sessions,
        ),
        config,
      );
    });
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#look?.timer);
    this.#save();
  }

  /** Decisions are made one at a time, in the order of their causes. Their effects are not waited for. */
  async #inTurn(decide: (config: Config) => Effect[] | Promise<Effect[]>): Promise<Report | undefined> {
    const run = async (): Promise<Promise<Report | undefined>[]> => {
      const config = loadConfig(configFile(), { remember: true });
      try {
        const effects = await decide(config);
        return effects.map((effect) =>
          perform(effect, { config, sessions: this.#board.sessions }).catch(this.#onError),
        );
      } finally {
        this.#saving ??= setTimeout(() => this.#save(), SAVE_DELAY_MS);
        this.#planLook(config);
      }
    };
    const underWay = this.#turn.then(run).catch((error: unknown) => this.#onError(error) ?? []);
    this.#turn = underWay;
    // A push may take long, and has no report to wait for.
    return Promise.any((await underWay).map(async (report) => (await report) ?? Promise.reject())).catch(
      () => undefined,
    );
  }

  #planLook(config: Config): void {
    const now = Date.now();
    const at = now + Math.min(...this.#board.sessions.map((session) => nextLookMs(session, now, config)));
    if (this.#isStopped || at >= (this.#look?.at ?? Infinity)) return;
    clearTimeout(this.#look?.timer);
    this.#look = { at, timer: setTimeout(() => this.look(), at - now) };
  }

  #save(): void {
    clearTimeout(this.#saving);
    this.#saving = undefined;
    writeSessions(this.#board.sessions.toSorted(byUrgency));
  }
}
