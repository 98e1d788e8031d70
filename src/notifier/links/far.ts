// The agents' side of a link. While a desktop is linked, it tells the user, and this notifier only watches the agents.
import { type Outcome, platform } from '../../platform/platform.ts';
import type { Moment } from '../../sessions/alerts.ts';
import type { Action } from '../../sessions/event.ts';
import type { Effect, Session } from '../../sessions/session.ts';
import type { Channel } from '../../transport/channel.ts';
import { type FromFar, type FromNear, SILENCE_MS } from '../../transport/link/protocol.ts';
import type { Answers } from '../answers.ts';
import type { Loop } from '../loop.ts';
import { HandOver, type Taken, type Taker } from './hand-over.ts';
import { NOTIFIER_ID } from './notifier-id.ts';
import { farView, listedSessions } from './view.ts';

interface Connection {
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

interface LinkedDesktop extends Connection, Taker {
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
  readonly #desktops = new Set<LinkedDesktop>();
  readonly #handOver = new HandOver();
  readonly #notifier: Notifier;

  constructor(notifier: Notifier) {
    this.#notifier = notifier;
  }

  get count(): number {
    return this.#desktops.size;
  }

  add(given: Connection): void {
    const desktop: LinkedDesktop = {
      ...given,
      covers: (session) => desktop.notifierId !== NOTIFIER_ID && given.covers(session),
      isMutual: () => desktop.notifierId !== undefined && this.#notifier.linksTo(desktop.notifierId),
      takeNext: () =>
        new Promise((resolve, reject) =>
          desktop.owed.push({
            number: desktop.number + 1,
            settle: (outcomes) => (outcomes ? resolve(outcomes) : reject()),
          }),
        ),
      told: new Map(),
      number: 0,
      owed: [],
    };
    let silence = setTimeout(desktop.channel.close, desktop.startMs ?? SILENCE_MS);
    this.#desktops.add(desktop);
    desktop.channel.onMessage((message) => {
      clearTimeout(silence);
      silence = setTimeout(desktop.channel.close, SILENCE_MS);
      void this.#receive(desktop, message);
    });
    desktop.channel.onClose(() => {
      clearTimeout(silence);
      this.#desktops.delete(desktop);
      for (const { settle } of desktop.owed) settle(undefined);
      const { loop } = this.#notifier;
      for (const session of loop.isStopped ? [] : loop.board.sessions)
        if (this.#covering(session).length === 0 && this.#handOver.takeBack(session)) void loop.showAgain(session.id);
    });
  }

  /** Undefined where the effect is this machine's to perform. */
  handOver(effect: Effect): Taken | undefined {
    return this.#handOver.leave(effect, this.#covering(effect.session));
  }

  /** The desktops that are told of this session. */
  #covering(session: Session): LinkedDesktop[] {
    const { loop, moment } = this.#notifier;
    const isListed = (): boolean =>
      listedSessions(loop.board.sessions, moment().now).some(({ id }) => id === session.id);
    return [...this.#desktops].filter((desktop) => desktop.covers(session) && isListed());
  }

  publish(): void {
    const { loop, answers, moment } = this.#notifier;
    const { handed } = this.#handOver;
    if (this.#desktops.size === 0 && handed.size === 0) return;
    const [{ sessions }, { now, pause }] = [loop.board, moment()];
    this.#handOver.forgetOld(sessions);

    for (const desktop of [...this.#desktops].filter(({ pushes }) => pushes !== undefined)) {
      const viewer = {
        now,
        isSnoozed: pause === 'snooze',
        handed,
        answers: desktop.mayAnswer() ? answers : undefined,
      };
      const views = listedSessions(sessions, now)
        .filter(desktop.covers)
        .map((session) => farView(session, viewer));
      const told = new Map(views.map((view) => [view.id, JSON.stringify(view)]));
      const changed = views.filter(({ id }) => told.get(id) !== desktop.told.get(id));
      const isOwed = desktop.number === 0 || desktop.owed.some(({ number }) => number > desktop.number);
      if (changed.length > 0 || told.size !== desktop.told.size || isOwed)
        desktop.channel.send({
          type: 'board',
          from: NOTIFIER_ID,
          number: ++desktop.number,
          now,
          ids: [...told.keys()],
          changed,
        });
      desktop.told = told;
    }
  }

  async #receive(desktop: LinkedDesktop, message: FromNear): Promise<void> {
    const { loop, answers } = this.#notifier;
    if (message.type === 'beat') {
      desktop.pushes = message.pushes;
      desktop.notifierId = message.from;
      desktop.channel.send({ type: 'beat' });
      // A snooze ends with no event.
      this.publish();
    } else if (message.type === 'taken') {
      for (const { number, settle } of desktop.owed) if (number === message.number) settle(message.outcomes ?? HANDED);
      desktop.owed = desktop.owed.filter(({ number }) => number !== message.number);
    } else if (message.type === 'answer') {
      if (desktop.mayAnswer()) await answers.takeFromLink(message.token, message.answer);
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
