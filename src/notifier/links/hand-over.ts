// Which alerts are left to a linked desktop, and what becomes of them when its link ends.
import { logAbout } from '../../channels/log.ts';
import type { Outcome } from '../../platform/platform.ts';
import { type Effect, openRequests, type Session, subjectsOf } from '../../sessions/session.ts';

/** Undefined where no desktop took the alert after all. */
export type Taken = Promise<readonly Outcome[] | undefined>;

export interface Taker {
  /** Undefined until it has spoken. */
  readonly pushes?: boolean;
  /** This machine has a link to it too. */
  isMutual(): boolean;
  /** Resolves with what it did for the next board, and rejects if its link ends first. */
  takeNext(): Promise<readonly Outcome[]>;
}

export class HandOver {
  /** By the id of a request or a result. It is `back` once the desktop that took its alert has gone. */
  readonly handed = new Map<string, 'there' | 'back'>();
  /** By session id, the last alert that is on its way. If it is lost, so is the push that would follow it there. */
  readonly #onItsWay = new Map<string, Taken>();

  /** Undefined where the effect is this machine's to perform. */
  leave(effect: Effect, takers: readonly Taker[]): Taken | undefined {
    const { session, type } = effect;
    if (type === 'push' && takers.every(({ pushes }) => pushes === false)) return undefined;
    if (type === 'push') return this.#onItsWay.get(session.id) ?? Promise.resolve([]);
    if (takers.length === 0 || type === 'hold' || type === 'withdraw') return undefined;
    const ids = (type === 'summary' ? effect.members.map((member) => member.session) : [session])
      .flatMap(subjectsOf)
      .map(({ id }) => id);
    for (const id of ids) this.handed.set(id, 'there');
    // Two machines that link to each other are both desktops, and the user may be at either.
    if (takers.some((taker) => taker.isMutual())) return undefined;
    const taken = Promise.any(takers.map((taker) => taker.takeNext())).then(
      (outcomes) => (logAbout(session, type === 'show' ? effect.alert.kind : type, undefined, outcomes), outcomes),
      () => void ids.forEach((id) => this.handed.delete(id)),
    );
    this.#onItsWay.set(session.id, taken);
    return taken.finally(() => this.#onItsWay.get(session.id) === taken && this.#onItsWay.delete(session.id));
  }

  /** For a session that no desktop covers any more. True where a wait of its own is now shown nowhere. */
  takeBack(session: Session): boolean {
    const left = subjectsOf(session).filter(({ id }) => this.handed.get(id) === 'there');
    for (const { id } of left) this.handed.set(id, 'back');
    // An alert that was on its way is shown here as it fails.
    return left.length > 0 && openRequests(session).length > 0 && !this.#onItsWay.has(session.id);
  }

  forgetOld(sessions: readonly Session[]): void {
    const current = new Set(sessions.flatMap(({ requests, result }) => [...requests, result].map((one) => one?.id)));
    for (const id of this.handed.keys()) if (!current.has(id)) this.handed.delete(id);
  }
}
