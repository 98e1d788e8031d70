// Keeps the board. It takes events and actions in their order, observes in between, and has the effects performed.
import type { Config } from '../config/schema.ts';
import type { Moment } from '../sessions/alerts.ts';
import { type Board, move, receive, receiveMirrored, review } from '../sessions/board.ts';
import type { Action, Observation, SessionEvent } from '../sessions/event.ts';
import type { Mirrored } from '../sessions/mirror.ts';
import { nextObservationAt } from '../sessions/pace.ts';
import { type Effect, isLive, type Session, sessionKey } from '../sessions/session.ts';
import { holdOf } from '../sessions/turns.ts';
import { attempt } from '../system/errors.ts';
import { createQueue } from '../system/queue.ts';
import type { Report } from '../transport/protocol.ts';

/** All that the loop needs of the world. */
export interface Surroundings {
  moment(): Moment;
  /** Replaces the one timer. Infinity clears it. */
  wakeAt(time: number, wake: () => void): void;
  newId(): string;
  /** One observation for each of `wanted`. `all` are the sessions that they could be mistaken for. */
  observe(wanted: readonly Session[], all: readonly Session[]): Promise<Observation[]>;
  /** Calls `onChange` when a new observation would tell more. Returns the way to stop. */
  follow(session: Session, onChange: () => void): (() => void) | undefined;
  /** Comes before a step's effects, so that the island can paint while a toast is being shown. */
  onDecided?(): void;
  /** Gives a report where something was shown. */
  perform(effect: Effect, sessions: readonly Session[], config: Config): Promise<Report | undefined>;
  /** `underWay` are the ids whose notification is still being shown or withdrawn. */
  save(board: Board, underWay: readonly string[]): void;
  log(event: SessionEvent, remark: string): void;
  trace?(entry: TraceEntry): void;
  onError(error: unknown): undefined;
}

export type TraceEntry = { readonly at: number } & (
  | { readonly event: SessionEvent }
  | { readonly key: string; readonly observation: Observation }
  | { readonly key: string; readonly action: Action }
);

export class Loop {
  readonly board: Board;
  readonly #world: Surroundings;
  readonly #queue = createQueue();
  /** By session key: when it is next observed, and how to stop following it. */
  readonly #dueAt = new Map<string, number>();
  readonly #followed = new Map<string, (() => void) | undefined>();
  readonly #underWay = new Set<{ id: string }>();
  #isStopped = false;

  constructor(board: Board, world: Surroundings) {
    this.board = board;
    this.#world = world;
  }

  /** Something is still to be observed, so the notifier must stay. */
  get isWatching(): boolean {
    return [...this.#dueAt.values()].some(Number.isFinite);
  }

  get isStopped(): boolean {
    return this.#isStopped;
  }

  /** Resolves once the event is in the stored board, with the report of a notification if it brings one at once. */
  dispatch(event: SessionEvent): Promise<{ report: Promise<Report | undefined> }> {
    const key = sessionKey(event);
    return this.#step(async (moment) => {
      this.#world.trace?.({ at: moment.now, event });
      const ignored = receive(this.board, event, this.#world.newId(), moment);
      const session = this.#find(key);
      const isQuiet = event.kind === 'progress';
      // The end of every tool is not worth an observation, and would crowd all else out of the log.
      if (session && (!isQuiet || session.state === 'waiting')) await this.#observe([session]);
      const later = this.#world.moment();
      const effects = review(this.board, [key], later);
      if (!isQuiet && effects.every(({ type }) => type === 'withdraw'))
        this.#world.log(event, ignored ? `ignored: ${ignored}` : whyNoAlert(this.#find(key), event, later.now));
      return { effects, keys: [key] };
    });
  }

  /** Takes what a link tells. `news` is asked when its turn has come. */
  mirror(news: () => readonly { key: string; mirrored: Mirrored }[]): Promise<{ report: Promise<Report | undefined> }> {
    return this.#step(async (moment) => {
      const keys = news().map(
        ({ key, mirrored }) => (receiveMirrored(this.board, key, mirrored, this.#world.newId(), moment), key),
      );
      await this.#observe(keys.flatMap((key) => this.#find(key) ?? []));
      return { effects: review(this.board, keys, this.#world.moment()), keys };
    });
  }

  /** False where no session has that id. */
  async act(id: string, action: Action): Promise<boolean> {
    let isKnown = false;
    await this.#step((moment) => {
      const keys = this.board.sessions.flatMap((session) => (session.id === id ? session.key : []));
      isKnown = keys.length > 0;
      for (const key of keys) {
        this.#world.trace?.({ at: moment.now, key, action });
        move(this.board, key, { action }, moment);
      }
      return { effects: review(this.board, keys, moment), keys };
    });
    return isKnown;
  }

  /** Puts up a session's notification once more, with no sound, if it is still due. */
  showAgain(id: string): Promise<unknown> {
    return this.#step(async () => {
      const withId = (): Session[] => this.board.sessions.filter((session) => session.id === id);
      await this.#observe(withId());
      for (const session of withId()) session.shown &&= 'unsure';
      const keys = withId().map(({ key }) => key);
      return { effects: review(this.board, keys, this.#world.moment()), keys };
    });
  }

  /** Observes one session now, or every one, as after a change of the settings or the snooze. */
  refresh(key?: string): Promise<unknown> {
    return this.#tick((session) => key === undefined || session.key === key);
  }

  stop(): void {
    this.#isStopped = true;
    this.#plan([], this.#world.moment());
  }

  #tick(isWanted?: (session: Session) => boolean): Promise<unknown> {
    return this.#step(async ({ now }) => {
      const due = this.board.sessions.filter(
        (session) => isWanted?.(session) ?? (this.#dueAt.get(session.key) ?? 0) <= now,
      );
      await this.#observe(due);
      const keys = due.map(({ key }) => key);
      return { effects: review(this.board, keys, this.#world.moment()), keys };
    });
  }

  async #observe(sessions: readonly Session[]): Promise<void> {
    for (const session of sessions) {
      if (this.#isStopped || !isLive(session) || this.#followed.has(session.key)) continue;
      this.#followed.set(
        session.key,
        this.#world.follow(session, () => this.#observeSoon(session.key)),
      );
    }
    const observations = sessions.length ? await this.#world.observe(sessions, this.board.sessions) : [];
    const moment = this.#world.moment();
    sessions.forEach(({ key }, index) => {
      const observation = observations[index]!;
      this.#world.trace?.({ at: moment.now, key, observation });
      move(this.board, key, { observation }, moment);
    });
  }

  #observeSoon(key: string): void {
    // Queued, so that the step which is under way cannot plan over it.
    if (this.#isStopped || this.#dueAt.get(key) === 0) return;
    this.#dueAt.set(key, 0);
    void this.#queue(async () => this.#dueAt.set(key, 0)).then(() => this.#tick());
  }

  /** Decisions are made one at a time, in the order of their causes. Their effects are not waited for. */
  #step(decide: (moment: Moment) => Decision | Promise<Decision>): Promise<{ report: Promise<Report | undefined> }> {
    const { moment, onError } = this.#world;
    return this.#queue(async () => {
      const everyKey = (): Decision => ({ effects: [], keys: this.board.sessions.map(({ key }) => key) });
      const { effects, keys } = await (async () => decide(moment()))().catch((error) => onError(error) ?? everyKey());
      attempt(() => this.#world.onDecided?.());
      const after = moment();
      const reports = effects.map((effect) => this.#perform(effect, after.config));
      this.#plan(keys, after);
      this.#save();
      // A push may take long, and has no report to wait for.
      const shown = reports.map(async (report) => (await report) ?? Promise.reject());
      return { report: Promise.any(shown).catch(() => undefined) };
    });
  }

  #perform(effect: Effect, config: Config): Promise<Report | undefined> {
    const report = this.#world.perform(effect, this.board.sessions, config).catch(this.#world.onError);
    if (effect.type === 'push' || effect.type === 'hold') return report;
    const entry = { id: effect.session.id };
    this.#underWay.add(entry);
    return report.finally(() => {
      this.#underWay.delete(entry);
      this.#save();
    });
  }

  #plan(keys: readonly string[], moment: Moment): void {
    const sessions = this.#isStopped ? [] : this.board.sessions;
    for (const [key, stopFollowing] of this.#followed) {
      if (sessions.some((session) => session.key === key && isLive(session))) continue;
      stopFollowing?.();
      this.#followed.delete(key);
    }
    const times = sessions.map((session) => {
      const planned = keys.includes(session.key) ? undefined : this.#dueAt.get(session.key);
      return [session.key, planned ?? nextObservationAt(session, moment)] as const;
    });
    this.#dueAt.clear();
    for (const [key, time] of times) this.#dueAt.set(key, time);
    this.#world.wakeAt(Math.min(...this.#dueAt.values()), () => void this.#tick());
  }

  #save(): void {
    this.#world.save(
      this.board,
      [...this.#underWay].map(({ id }) => id),
    );
  }

  #find(key: string): Session | undefined {
    return this.board.sessions.find((session) => session.key === key);
  }
}

/** What is due, and the sessions that have just been observed. */
interface Decision {
  readonly effects: readonly Effect[];
  readonly keys: readonly string[];
}

function whyNoAlert(session: Session | undefined, { id }: SessionEvent, now: number): string {
  const { result, requests = [] } = session ?? {};
  if (result?.id === id && !result.isFinal) return `held, as ${holdOf(session!, result, now)}`;
  const request = requests.find((one) => one.id === id);
  return request?.standing === 'claimed' ? 'held until the agent shows its dialog' : 'no alert is due';
}
