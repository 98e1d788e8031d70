// Hooks that wait for an answer. Each waits only while its agent shows the dialog, so that no agent is ever held.
import type { HookOffer, LiveOffer } from '../agents/answer.ts';
import type { Session } from '../sessions/session.ts';
import { type Stream, type WaitLine, WAITS } from '../transport/protocol.ts';

/** The dialog is up by then, unless the agent shows it only after its hooks. */
const DIALOG_MS = 1000;
/** A hook comes to wait just after it has told its event, unless it has given up. */
const ARRIVAL_MS = 300;

interface Waiting {
  readonly offer: LiveOffer;
  readonly stream: Stream<WaitLine>;
  readonly holdsNothing: boolean;
  isPastGrace: boolean;
  hasDialog: boolean;
}

const letGo = (stream: Stream<WaitLine>): void => (stream.send({}), stream.close());

export class WaitingHooks {
  /** By the id of the hook's event, which is also its request's. */
  readonly #waiting = new Map<string, Waiting>();
  readonly #expected = new Map<string, () => void>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Resolves once this event's hook waits, if it is going to, so that its first notification has the buttons. */
  async arrivalOf(id: string): Promise<void> {
    if (!id.endsWith(WAITS) || this.#waiting.has(id)) return;
    await new Promise<void>((resolve) => (this.#expected.set(id, resolve), setTimeout(resolve, ARRIVAL_MS)));
    this.#expected.delete(id);
  }

  /** Without `asked`, only the terminal can answer. */
  add(id: string, asked: HookOffer | undefined, stream: Stream<WaitLine>): void {
    this.#expected.get(id)?.();
    if (!asked || this.#waiting.has(id)) return letGo(stream);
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
        this.#waiting.delete(id);
        letGo(waiting.stream);
      }
    }
  }
}
