// The agents' side of a link. While a desktop is linked, it tells the user, and this notifier only watches the agents.
import { logAbout } from '../../channels/log.ts';
import { type Outcome, platform } from '../../platform/platform.ts';
import type { Moment } from '../../sessions/alerts.ts';
import type { Action } from '../../sessions/event.ts';
import { type Effect, type Session, subjectsOf } from '../../sessions/session.ts';
import type { Channel } from '../../transport/channel.ts';
import { type FromFar, type FromNear, SILENCE_MS } from '../../transport/link/protocol.ts';
import type { Answers } from '../answers.ts';
import type { Loop } from '../loop.ts';
import { NOTIFIER_ID } from './notifier-id.ts';
import { farView, listedSessions } from './view.ts';

export interface Desk {
  readonly channel: Channel<FromNear, FromFar>;
  /** How long it may take to say its first word. */
  readonly startMs?: number;
  covers(session: Session): boolean;
  mayAnswer(): boolean;
}

interface Notifier {
  readonly loop: Loop;
  readonly answers: Answers;
  moment(): Moment;
  act(id: string, action: Action): Promise<unknown>;
  linksTo(notifierId: string): boolean;
}

interface Linked extends Desk {
  /** Undefined until it has spoken. */
  pushes?: boolean;
  notifierId?: string | undefined;
  /** What it was last told of each session. */
  told: Map<string, string>;
  number: number;
  /** Alerts that it has yet to confirm. Each is settled with what it did, or with nothing if it is lost. */
  owed: { number: number; settle(outcomes: readonly Outcome[] | undefined): void }[];
}

const HANDED: Outcome[] = [{ channel: 'link', status: 'ok', detail: 'handed to the linked desktop' }];

export class FarLinks {
  readonly #desks = new Set<Linked>();
  /** The ids of requests and results whose alert was left to a desktop. */
  readonly #handed = new Set<string>();
  /** By session id, the last alert that is on its way. If it is lost, so is the push that would follow it there. */
  readonly #onItsWay = new Map<string, Promise<readonly Outcome[] | undefined>>();
  readonly #notifier: Notifier;

  constructor(notifier: Notifier) {
    this.#notifier = notifier;
  }

  get count(): number {
    return this.#desks.size;
  }

  add(given: Desk): void {
    const desk: Linked = {
      ...given,
      covers: (session) => desk.notifierId !== NOTIFIER_ID && given.covers(session),
      told: new Map(),
      number: 0,
      owed: [],
    };
    let silence = setTimeout(desk.channel.close, desk.startMs ?? SILENCE_MS);
    this.#desks.add(desk);
    desk.channel.onMessage((message) => {
      clearTimeout(silence);
      silence = setTimeout(desk.channel.close, SILENCE_MS);
      void this.#receive(desk, message);
    });
    desk.channel.onClose(() => {
      clearTimeout(silence);
      this.#desks.delete(desk);
      for (const { settle } of desk.owed) settle(undefined);
    });
  }

  /** Undefined where the effect is this machine's to perform. So is the promise's value, if no desktop took it after all. */
  handOver(effect: Effect): Promise<readonly Outcome[] | undefined> | undefined {
    const { session, type } = effect;
    const desks = [...this.#desks].filter((desk) => desk.covers(session));
    if (type === 'push' && desks.every(({ pushes }) => pushes === false)) return undefined;
    if (type === 'push') return this.#onItsWay.get(session.id) ?? Promise.resolve([]);
    if (desks.length === 0 || type === 'hold' || type === 'withdraw') return undefined;
    const isListed = listedSessions(this.#notifier.loop.board.sessions, this.#notifier.moment().now).some(
      ({ id }) => id === session.id,
    );
    if (!isListed) return undefined;
    const ids = (type === 'summary' ? effect.members.map((member) => member.session) : [session])
      .flatMap(subjectsOf)
      .map(({ id }) => id);
    for (const id of ids) this.#handed.add(id);
    // Two machines that link to each other are both desktops, and the user may be at either.
    if (desks.some(({ notifierId }) => notifierId && this.#notifier.linksTo(notifierId))) return undefined;
    const taken = desks.map(
      (desk) =>
        new Promise<readonly Outcome[]>((resolve, reject) =>
          desk.owed.push({ number: desk.number + 1, settle: (outcomes) => (outcomes ? resolve(outcomes) : reject()) }),
        ),
    );
    const settled = Promise.any(taken).then(
      (outcomes) => (logAbout(session, type === 'show' ? effect.alert.kind : type, undefined, outcomes), outcomes),
      () => void ids.forEach((id) => this.#handed.delete(id)),
    );
    this.#onItsWay.set(session.id, settled);
    return settled.finally(() => this.#onItsWay.get(session.id) === settled && this.#onItsWay.delete(session.id));
  }

  publish(): void {
    const { loop, answers, moment } = this.#notifier;
    if (this.#desks.size === 0 && this.#handed.size === 0) return;
    const [{ sessions }, { now, pause }] = [loop.board, moment()];
    const current = new Set(sessions.flatMap(({ requests, result }) => [...requests, result].map((one) => one?.id)));
    for (const id of this.#handed) if (!current.has(id)) this.#handed.delete(id);

    for (const desk of [...this.#desks].filter(({ pushes }) => pushes !== undefined)) {
      const viewer = {
        now,
        isSnoozed: pause === 'snooze',
        handed: this.#handed,
        answers: desk.mayAnswer() ? answers : undefined,
      };
      const views = listedSessions(sessions, now)
        .filter(desk.covers)
        .map((session) => farView(session, viewer));
      const told = new Map(views.map((view) => [view.id, JSON.stringify(view)]));
      const changed = views.filter(({ id }) => told.get(id) !== desk.told.get(id));
      const isOwed = desk.number === 0 || desk.owed.some(({ number }) => number > desk.number);
      if (changed.length > 0 || told.size !== desk.told.size || isOwed)
        desk.channel.send({
          type: 'board',
          from: NOTIFIER_ID,
          number: ++desk.number,
          now,
          ids: [...told.keys()],
          changed,
        });
      desk.told = told;
    }
  }

  async #receive(desk: Linked, message: FromNear): Promise<void> {
    const { loop, answers } = this.#notifier;
    if (message.type === 'beat') {
      desk.pushes = message.pushes;
      desk.notifierId = message.from;
      desk.channel.send({ type: 'beat' });
      // A snooze ends with no event.
      this.publish();
    } else if (message.type === 'taken') {
      for (const { number, settle } of desk.owed) if (number === message.number) settle(message.outcomes ?? HANDED);
      desk.owed = desk.owed.filter(({ number }) => number !== message.number);
    } else if (message.type === 'answer') {
      if (desk.mayAnswer()) await answers.takeFromLink(message.token, message.answer);
    } else if (message.type === 'act') {
      const { sessions } = loop.board;
      const session = sessions.find(({ id }) => id === message.id);
      if (session && message.action === 'visit')
        await platform.focusTerminal(
          session.origin,
          session.project,
          sessions.map(({ origin }) => origin),
        );
      await this.#notifier.act(message.id, message.action);
    }
  }
}
