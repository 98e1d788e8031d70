// Buttons and their tokens. A token is random, works once, names one answer to one request, and is in memory only.
import { randomBytes } from 'node:crypto';
import type { Answer, LiveOffer, Offer } from '../agents/answer.ts';
import type { Config } from '../config/schema.ts';
import { withEscapes } from '../message/clip.ts';
import { openRequests, type Request, type Session } from '../sessions/session.ts';
import {
  type Button,
  type Press,
  type PressOutcome,
  type Review,
  type Surface,
  TOO_SOON_MS,
} from '../transport/protocol.ts';
import { choicesAtAGlance, readingOf } from './visibility.ts';

/** The agent has taken an answer by then, or never will. */
const CONFIRMED_MS = 5000;

export interface Desk {
  now(): number;
  config(): Config;
  sessions(): readonly Session[];
  /** The way to answer this request, while there is one. */
  offerFor(session: Session, request: Request): LiveOffer | undefined;
  /** Brings the session up to date with what its agent shows now. */
  observe(session: Session): Promise<unknown>;
  /** The click has taken down a notification that is still due. */
  onEarly(session: Session): void;
  onSent(session: Session, answer: Answer, surface: Surface): void;
}

interface Grant {
  readonly offer: LiveOffer;
  readonly requestId: string;
  readonly surface: Surface;
  /** Absent for a token that only opens the request in full. */
  readonly answer: Answer | undefined;
  /** Where the grant is for a notification, the time at which that appeared. */
  readonly appearedAt: number;
}

export class Answers {
  readonly #desk: Desk;
  readonly #grants = new Map<string, Grant>();
  /** By request id. */
  readonly #sent = new Map<string, { at: number; offer: LiveOffer }>();

  constructor(desk: Desk) {
    this.#desk = desk;
  }

  /** Also true for a moment as a request ends, so that its notification is not shown again without buttons. */
  canAnswer(session: Session, request: Request): boolean {
    if (this.#sent.has(request.id)) return this.isSent(request);
    return this.#offer(session, request) !== undefined;
  }

  /** An answer is on its way, and the agent has yet to confirm it. */
  isSent({ id }: Request): boolean {
    return this.#desk.now() - (this.#sent.get(id)?.at ?? -Infinity) < CONFIRMED_MS;
  }

  /** The buttons beside a request's one line. Without Allow or options, `review` is the way to the rest. */
  buttons(session: Session, request: Request, surface: Surface, withDetails: boolean): Button[] {
    const offer = this.#offer(session, request);
    if (!offer || this.#sent.has(request.id)) return [];
    const isAlone = openRequests(session).length === 1;
    const choices = withDetails && isAlone ? choicesAtAGlance(offer, request.detail, session.cwd, surface) : [];
    const grant = { offer, requestId: request.id, surface };
    return [
      ...choices.map(({ answer, label }): Button => ({
        choice: answer.choice,
        label,
        token: this.#grant({ ...grant, answer }),
      })),
      { choice: 'review', token: this.#grant({ ...grant, answer: undefined }) },
    ];
  }

  /** The request in full, with the buttons that it then allows. Undefined once it is over. */
  review(token: string, isRevealed: boolean): Review | undefined {
    const grant = this.#grants.get(token);
    if (!grant || grant.answer || !this.#find(grant)) return undefined;
    const reading = readingOf(grant.offer, isRevealed);
    const isWhole = !reading.isMasked && !reading.isTooLong;
    const rule = grant.surface === 'page' ? reading.rule : undefined;
    const answers: (Answer | false)[] = [
      isWhole && (grant.offer.questions ? { choice: 'reply', replies: [] } : { choice: 'allow' }),
      isWhole && rule !== undefined && { choice: 'always' },
      !grant.offer.questions && { choice: 'deny' },
    ];
    const buttons = answers.flatMap((answer) =>
      answer ? { choice: answer.choice, token: this.#grant({ ...grant, answer }) } : [],
    );
    return { ...reading, rule, buttons };
  }

  async press({ token, words, replies }: Press): Promise<PressOutcome> {
    const grant = this.#grants.get(token);
    const before = grant && this.#find(grant);
    if (!grant?.answer || !before) return 'stale';
    if (this.#desk.now() - grant.appearedAt < TOO_SOON_MS) {
      this.#desk.onEarly(before);
      return 'early';
    }
    const answer = completed(grant, { words, replies });
    return answer ? this.#send(grant, before, answer) : 'incomplete';
  }

  /** A linked desktop makes buttons of its own, so one token serves for whichever answer it sends. */
  offerToLink(session: Session, request: Request): (Offer & { token: string }) | undefined {
    const offer = this.#offer(session, request);
    if (!offer || this.#sent.has(request.id)) return undefined;
    const { parts, questions, wholeText, rule } = offer;
    return {
      parts,
      questions,
      wholeText,
      rule,
      token: this.#grant({ offer, requestId: request.id, surface: 'link', answer: undefined }),
    };
  }

  async takeFromLink(token: string, answer: Answer): Promise<void> {
    const grant = this.#grants.get(token);
    const session = grant?.surface === 'link' && this.#find(grant);
    if (session) await this.#send(grant, session, answer);
  }

  async #send(grant: Grant, before: Session, answer: Answer): Promise<PressOutcome> {
    // The terminal may have been first.
    await this.#desk.observe(before);
    const session = this.#find(grant);
    if (!session) return 'stale';
    this.#sent.set(grant.requestId, { at: this.#desk.now(), offer: grant.offer });
    this.forgetOld();
    grant.offer.send(answer);
    this.#desk.onSent(session, answer, grant.surface);
    return 'sent';
  }

  forgetOld(): void {
    for (const [token, grant] of this.#grants) if (!this.#find(grant)) this.#grants.delete(token);
    for (const [id, { offer }] of this.#sent) {
      // A request that is offered anew never got its answer, as when a link was cut just then.
      const isStillSent = (session: Session): boolean =>
        session.requests.some(
          (one) => one.id === id && one.standing !== 'answered' && (this.#offer(session, one) ?? offer) === offer,
        );
      if (!this.#desk.sessions().some(isStillSent)) this.#sent.delete(id);
    }
  }

  #offer(session: Session, request: Request): LiveOffer | undefined {
    const { isGone, isTerminalClosed } = session.observed;
    const isInReach = this.#desk.config()['answer.enabled'] && !isGone && !isTerminalClosed && !session.hasEnded;
    return isInReach && !request.subagent && !session.test ? this.#desk.offerFor(session, request) : undefined;
  }

  /** The session whose open request this very grant was made for. */
  #find({ offer, requestId }: Grant): Session | undefined {
    const isIt = (session: Session): boolean =>
      openRequests(session).some((request) => request.id === requestId && this.#offer(session, request) === offer);
    return this.#sent.has(requestId) ? undefined : this.#desk.sessions().find(isIt);
  }

  /** A surface that redraws keeps its tokens. Only a notification cannot guard itself against a click that is too soon. */
  #grant(wanted: Omit<Grant, 'appearedAt'>): string {
    const isSame = ({ offer, surface, answer }: Grant): boolean =>
      offer === wanted.offer && surface === wanted.surface && JSON.stringify(answer) === JSON.stringify(wanted.answer);
    const [token = randomBytes(16).toString('hex')] = [...this.#grants].find(([, grant]) => isSame(grant)) ?? [];
    this.#grants.set(token, {
      ...wanted,
      appearedAt: wanted.surface === 'notification' ? this.#desk.now() : -Infinity,
    });
    return token;
  }
}

/** Adds what the user has typed or chosen. Undefined where a question is left without an answer. */
function completed({ answer, offer }: Grant, { words, replies }: Omit<Press, 'token'>): Answer | undefined {
  if (answer?.choice === 'deny') return { ...answer, words: typeof words === 'string' ? words.trim() : undefined };
  if (answer?.choice !== 'reply' || answer.replies.length > 0) return answer;
  const isGiven = (reply: unknown): boolean =>
    Array.isArray(reply) && reply.length > 0 && reply.every((text) => typeof text === 'string' && text.trim());
  const isWhole = Array.isArray(replies) && replies.length === offer.questions?.length && replies.every(isGiven);
  // An option is shown with escapes, and the agent needs it as it was.
  const asAsked = (reply: readonly string[], index: number): string[] =>
    reply.map(
      (text) => offer.questions?.[index]?.options.find(({ label }) => withEscapes(label) === text)?.label ?? text,
    );
  return isWhole ? { choice: 'reply', replies: replies.map(asAsked) } : undefined;
}
