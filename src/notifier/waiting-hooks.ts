// Hooks that wait for an answer. Each waits only while its agent shows the dialog, so that no agent is ever held.
import type { HookOffer, LiveOffer } from '../agents/answer.ts';
import type { Session } from '../sessions/session.ts';
import type { Stream, WaitLine } from '../transport/protocol.ts';

/** The dialog is up by then, unless the agent shows it only after its hooks. */
const DIALOG_MS = 1000;

interface Waiting {
  readonly offer: LiveOffer;
  readonly stream: Stream<WaitLine>;
  readonly holdsNothing: boolean;
  isPastGrace: boolean;
  hasDialog: boolean;
}

export class WaitingHooks {
  /** By the id of the hook's event, which is also its request's. */
  readonly #waiting = new Map<string, Waiting>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  add(id: string, asked: HookOffer, stream: Stream<WaitLine>): void {
    if (this.#waiting.has(id)) return stream.close();
    const { output, holdsNothing = false, ...offer } = asked;
    const send: LiveOffer['send'] = (answer) => stream.send({ output: output(answer) });
    const waiting: Waiting = { offer: { ...offer, send }, stream, holdsNothing, isPastGrace: false, hasDialog: false };
    this.#waiting.set(id, waiting);
    const timer = setTimeout(() => ((waiting.isPastGrace = true), this.#onChange()), DIALOG_MS);
    stream.onClose(() => {
      clearTimeout(timer);
      this.#waiting.delete(id);
      this.#onChange();
    });
    this.#onChange();
  }

  offerFor(requestId: string): LiveOffer | undefined {
    return this.#waiting.get(requestId)?.offer;
  }

  /** Lets go each hook whose dialog is not up, and with no `sessions` all of them. */
  review(sessions: readonly Session[] | undefined): void {
    for (const [id, waiting] of this.#waiting) {
      const session = sessions?.find(
        ({ recentEvents, requests }) => recentEvents.includes(id) || requests.some((one) => one.id === id),
      );
      const isAsked = session?.requests.some((one) => one.id === id && one.standing !== 'answered');
      const isOpen = session?.requests.some((one) => one.id === id && one.standing === 'open');
      const state = waiting.holdsNothing ? (isOpen ? 'waiting' : 'working') : session?.observed.state;
      if (isAsked && state === 'waiting') {
        if (!waiting.hasDialog) waiting.stream.send({ hasDialog: true });
        waiting.hasDialog = true;
      } else if (!sessions || waiting.hasDialog || waiting.isPastGrace || (session && (!isAsked || !state))) {
        waiting.stream.close();
      }
    }
  }
}
