// What toastbell needs of an agent whose requests can be answered from outside its terminal.
import type { Origin } from '../platform/platform.ts';
import type { Session } from '../sessions/session.ts';
import type { Payload } from './payload.ts';

/** An agent has one of the two. */
export interface Answering {
  /** For a hook that waits: what its payload asks, and what the hook prints for an answer. */
  ofHook?(payload: Payload, origin: Origin): HookOffer | undefined;
  /** For a request that the agent lists. The same request must give the same object each time. */
  ofRequest?(session: Session, key: string): LiveOffer | undefined;
}

/** The whole of a request. It is not masked, so it stays in memory. */
export interface Offer {
  readonly parts: readonly Part[];
  readonly questions?: readonly Question[] | undefined;
  /** The text that alone says all that would be done, where there is one. */
  readonly wholeText?: string | undefined;
  /** The rule that "always allow" would save, and where. */
  readonly rule?: string | undefined;
}

export interface HookOffer extends Offer {
  output(answer: Answer): object;
  /** The agent does not wait for this hook and reports every answer, so no observation has to show the dialog. */
  readonly holdsNothing?: true;
}

export interface LiveOffer extends Offer {
  /** It reaches this request or nothing. */
  send(answer: Answer): void;
}

export interface Part {
  readonly kind: 'command' | 'reason' | 'folder' | 'file' | 'diff' | 'tool' | 'arguments' | 'plan';
  readonly text: string;
}

export interface Question {
  readonly text: string;
  readonly options: readonly { readonly label: string; readonly description: string }[];
  readonly isMultiple: boolean;
  /** A field for its answer should hide what is typed. */
  readonly isSecret?: boolean;
}

export type Answer =
  | { readonly choice: 'allow' | 'always' }
  | { readonly choice: 'deny'; readonly words?: string | undefined }
  /** For each question, the labels of the chosen options, or free text. */
  | { readonly choice: 'reply'; readonly replies: readonly (readonly string[])[] };
