// What a link carries, a line of JSON at a time. "Near" is the desktop, and "far" the machine with the agents.
import type { Answer, Offer } from '../../agents/answer.ts';
import type { Outcome } from '../../platform/platform.ts';
import type { Action } from '../../sessions/event.ts';
import type { FarRequest, FarSession } from '../../sessions/mirror.ts';
import { version } from '../../system/package.ts';

/** Raised only for a change that an older side could not ignore. Unknown fields and messages are skipped. */
export const LINK_PROTOCOL = 1;

export const BEAT_MS = 3000;
/** Either side takes the link for cut after this long without a word. */
export const SILENCE_MS = 10_000;

export const MOST_SESSIONS = 30;
export const MOST_REQUESTS = 10;
export const MOST_OFFERS = 3;
/** In characters of JSON. A larger request can be answered only in its terminal. */
export const LARGEST_OFFER = 64_000;

/** The far side's first line. Whatever comes before it is a login's banner. */
export const HELLO_LINE = `${JSON.stringify({ toastbell: 'link', protocol: LINK_PROTOCOL, version })}\n`;

export interface OfferedSession extends FarSession {
  readonly requests: readonly (FarRequest & { readonly offer?: (Offer & { readonly token: string }) | undefined })[];
}

export interface FarBoard {
  readonly type: 'board';
  /** Here and in a beat, the sender's `NOTIFIER_ID`. */
  readonly from?: string | undefined;
  readonly number: number;
  readonly now: number;
  /** Every session that there is, and in full those that have changed. */
  readonly ids: readonly string[];
  readonly changed: readonly OfferedSession[];
}

export type FromFar = FarBoard | { readonly type: 'beat' };

export type FromNear =
  /** The first also asks for the board. With `pushes`, the near side decides what is pushed. */
  | { readonly type: 'beat'; readonly pushes: boolean; readonly from?: string }
  | { readonly type: 'taken'; readonly number: number; readonly outcomes?: readonly Outcome[] | undefined }
  | { readonly type: 'act'; readonly id: string; readonly action: Action }
  | { readonly type: 'answer'; readonly token: string; readonly answer: Answer };

/** What the process that holds a link tells the notifier beside it. */
export type FromHolder =
  /** With `isInTerminal`, the holder's parent stands for the terminal of the link's sessions. */
  | { readonly type: 'open'; readonly machine: string; readonly isInTerminal: boolean }
  | { readonly type: 'connected' }
  | { readonly type: 'cut'; readonly reason: string }
  | FarBoard;

export interface LinkState {
  readonly machine: string;
  readonly isConnected: boolean;
  readonly sessions: number;
  /** Why it is not connected. */
  readonly reason: string;
}
