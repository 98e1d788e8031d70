// The desktop's side of its links: far sessions come in, and only what the user does with them goes back.
import type { LiveOffer } from '../../agents/answer.ts';
import { logEvent } from '../../channels/log.ts';
import { hasPushDestination } from '../../config/schema.ts';
import type { Origin } from '../../platform/platform.ts';
import { busEnv } from '../../platform/variables.ts';
import type { Moment } from '../../sessions/alerts.ts';
import type { Action } from '../../sessions/event.ts';
import { type Link, mirrorKey } from '../../sessions/mirror.ts';
import { isLive, type Request, type Session } from '../../sessions/session.ts';
import type { Channel } from '../../transport/channel.ts';
import {
  BEAT_MS,
  type FarBoard,
  type FromHolder,
  type FromNear,
  type LinkState,
  type OfferedSession,
} from '../../transport/link/protocol.ts';
import type { Loop } from '../loop.ts';
import { NOTIFIER_ID } from './notifier-id.ts';

/** After the notifier's restart, a link has this long to come back for its sessions. */
const RETURN_MS = 10 * 60_000;
/** WSL starts a link that has ended again, unless it has shut down. */
const WSL_RETURN_MS = 60_000;

interface Held extends Link {
  readonly channel: Channel<FromHolder, FromNear>;
  readonly isInTerminal: boolean;
  /** By a session's key and then a request's. They hold for one connection. */
  readonly offers: Map<string, Map<string, LiveOffer & { token: string }>>;
  /** Absent while it is connected. */
  reason: string | undefined;
  notifierId?: string | undefined;
}

export class NearLinks {
  readonly #loop: Loop;
  readonly #moment: () => Moment;
  readonly #links = new Map<string, Held>();

  constructor(loop: Loop, moment: () => Moment) {
    this.#moment = moment;
    this.#loop = loop;
    for (const key of new Set(loop.board.sessions.flatMap(({ far }) => far?.link ?? [])))
      this.#awaitReturn(key, RETURN_MS);
  }

  get states(): LinkState[] {
    return [...this.#links.values()].map(({ key, machine, reason }) => ({
      machine,
      isConnected: reason === undefined,
      sessions: this.#sessionsOf(key).length,
      reason: reason ?? '',
    }));
  }

  add(channel: Held['channel'], caller: Origin): void {
    let link: Held | undefined;
    const beat = (): void => channel.send({ type: 'beat', pushes: rulesPushes(this.#moment()), from: NOTIFIER_ID });
    const timer = setInterval(() => link?.reason ?? beat(), BEAT_MS);
    channel.onMessage((message) => {
      if (message.type === 'open') link = this.#open(message, channel, caller);
      if (!link || message.type === 'open') return;
      if (message.type === 'board') return void this.#take(link, message);
      link.reason = message.type === 'cut' ? message.reason : undefined;
      link.offers.clear();
      logEvent({ event: 'link', project: link.machine, note: link.reason ?? 'connected' });
      if (link.reason) void this.#setAll(link.key, 'cut');
      else beat();
    });
    channel.onClose(() => {
      clearInterval(timer);
      if (!link || this.#links.get(link.key) !== link) return;
      this.#links.delete(link.key);
      if (link.isInTerminal) this.#awaitReturn(link.key, WSL_RETURN_MS);
      else void this.#setAll(link.key, this.#loop.isStopped ? 'cut' : 'gone');
    });
  }

  linksTo(notifierId: string): boolean {
    return [...this.#links.values()].some((link) => link.notifierId === notifierId);
  }

  offerFor({ key, far }: Session, request: Request): LiveOffer | undefined {
    return far && this.#links.get(far.link)?.offers.get(key)?.get(request.key);
  }

  forward({ far }: Session, action: Action): void {
    if (far) this.#links.get(far.link)?.channel.send({ type: 'act', id: far.id, action });
  }

  #open({ machine, isInTerminal }: FromHolder & { type: 'open' }, channel: Held['channel'], caller: Origin): Held {
    const [key, origin] = isInTerminal ? [`${machine} ${caller.pid}`, caller] : [machine, { env: busEnv(caller.env) }];
    const link: Held = { key, machine, origin, channel, isInTerminal, offers: new Map(), reason: 'it is connecting' };
    const earlier = this.#links.get(key);
    this.#links.set(key, link);
    earlier?.channel.close();
    return link;
  }

  async #take(link: Held, { from, number, now, ids, changed }: FarBoard): Promise<void> {
    link.notifierId = from;
    const keys = ids.map((id) => mirrorKey(link, id));
    const listed = changed.filter(({ id }) => ids.includes(id));
    for (const key of link.offers.keys()) if (!keys.includes(key)) link.offers.delete(key);
    for (const far of listed) keepOffers(link, far);
    const { report } = await this.#loop.mirror(() => [
      ...this.#sessionsOf(link.key).flatMap(({ key }) =>
        keys.includes(key) ? [] : { key, mirrored: 'gone' as const },
      ),
      ...listed.map((far) => ({
        key: mirrorKey(link, far.id),
        mirrored: { link, far: asHeard(link, far), farNow: now },
      })),
    ]);
    // WSL is the user's own machine, whose `test` should say what Windows did. Another machine learns nothing.
    link.channel.send({ type: 'taken', number, outcomes: link.isInTerminal ? (await report)?.outcomes : undefined });
  }

  #awaitReturn(link: string, ms: number): void {
    void this.#setAll(link, 'cut');
    setTimeout(() => this.#links.has(link) || this.#setAll(link, 'gone'), ms).unref();
  }

  #setAll(link: string, mirrored: 'cut' | 'gone'): Promise<unknown> {
    return this.#loop.mirror(() => this.#sessionsOf(link).map(({ key }) => ({ key, mirrored })));
  }

  /** A message or a script's result needs its link no more. */
  #sessionsOf(link: string): Session[] {
    return this.#loop.board.sessions.filter((session) => session.far?.link === link && isLive(session));
  }
}

/** During a snooze or quiet hours here, the far side must not push either. */
const rulesPushes = ({ config, pause }: Moment): boolean => hasPushDestination(config) || pause !== undefined;

/** What was first said under a token stands, so that a request cannot change while it is being read. */
function keepOffers(link: Held, { id, requests }: OfferedSession): void {
  const key = mirrorKey(link, id);
  const entries = requests.flatMap(({ id: request, offer }) => {
    const known = link.offers.get(key)?.get(request);
    if (!offer) return [];
    const send: LiveOffer['send'] = (answer) => link.channel.send({ type: 'answer', token: offer.token, answer });
    return [[request, known?.token === offer.token ? known : { ...offer, send }] as const];
  });
  link.offers.set(key, new Map(entries));
}

/** No terminal may be showing a far agent, so its own notification can only count as its sound. */
function asHeard({ isInTerminal }: Held, far: OfferedSession): OfferedSession {
  const heard = <Subject extends { leftToAgent?: unknown }>(subject: Subject): Subject =>
    isInTerminal || !subject.leftToAgent ? subject : { ...subject, leftToAgent: 'bell' };
  return { ...far, requests: far.requests.map(heard), result: far.result && heard(far.result) };
}
