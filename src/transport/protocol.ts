import type { Session } from '../sessions/session.ts';
import type { Answer, Part, Question } from '../agents/answer.ts';
import type { Action } from '../sessions/event.ts';
import type { Outcome, TerminalEnv } from '../platform/platform.ts';
import type { FromFar, FromHolder, FromNear, LinkState } from './link/protocol.ts';
import type { Words } from '../message/wording.ts';

/** Past this size an event gives a plain toast. */
export const PAYLOAD_LIMIT = 32 * 1024 * 1024;

/** The hook scripts exit with this when a notifier took the connection but gave no answer. */
export const UNANSWERED = '3';

export const LONGEST_START_MS = 15_000;

/** A hook whose event's name ends in this waits for an answer. Its event's id ends in it too. */
export const WAITS = '.wait';

export interface Hook {
  readonly agent: string;
  readonly event: string;
  readonly payload: Buffer;
  /** The id for its event, from a hook that will wait for the answer to it. */
  readonly id?: string | undefined;
}

export interface Report {
  readonly words: Words;
  readonly outcomes: readonly Outcome[];
}

/** What the notifier can be asked, besides taking hooks at /hook/AGENT/EVENT. */
export interface Calls {
  /** Also makes it observe its sessions, and check for events that were left for it. */
  ping(input: null): null;
  stop(input: null): null;
  /** False where no session has that id. */
  act(input: { id: string; action: Action }): boolean;
  /** The request of a `review` button in full. Null once it is over. */
  review(input: { token: string; isRevealed: boolean }): Review | null;
  press(input: Press): PressOutcome;
  /** `bus` names another desktop than the caller's. */
  send(input: { title: string; body: string; cwd: string; bus?: TerminalEnv }): Report;
  /** The links to other machines, and how many desktops have a link to this one. */
  links(input: null): { machines: LinkState[]; desktops: number };
  /** Waits for the sample event of that session. */
  report(sessionId: string): Report | null;
}

/** What the notifier serves at /stream/NAME, a line of JSON at a time: each stream's input and its lines. */
export interface Streams {
  board: [{ surface?: Surface }, BoardState];
  wait: [{ agent: string; id: string; payload: string }, WaitLine];
}

/** The connections on which both sides speak: what the notifier hears on each, and what it says. */
export interface Channels {
  near: [FromHolder, FromNear];
  far: [FromNear, FromFar];
}

export interface Stream<Line> {
  send(line: Line): void;
  close(): void;
  onClose(listener: () => void): void;
}

/** A line with neither field lets the hook go. A stream that just ends has lost its notifier. */
export interface WaitLine {
  readonly hasDialog?: true;
  readonly output?: object;
}

export type Surface = 'notification' | 'page' | 'watch' | 'island' | 'telegram' | 'link';

export interface BoardState {
  readonly rows: readonly (BoardRow & { readonly requests: readonly RequestRow[] })[];
  /** A time, or 0. */
  readonly snoozedUntil: number;
  /** False for a follower that only reads, or that an agent has started. */
  readonly canAnswer: boolean;
  /** Only for that surface. */
  readonly island?: IslandState;
}

export interface IslandState {
  readonly show: 'attention' | 'always' | 'never';
  readonly hotkey: string;
  readonly language: 'en' | 'ko';
  /** By a snooze or by quiet hours. */
  readonly isPaused: boolean;
  /** The ids of the sessions with a request or a result that the user wants to hear of, and has not dismissed. */
  readonly unseen: readonly string[];
  /** The ids of those whose tab is in front. */
  readonly inFront: readonly string[];
}

export interface RequestRow {
  readonly id: string;
  readonly text: string;
  readonly isSent: boolean;
  /** None where only the terminal can answer it. */
  readonly buttons: readonly Button[];
}

export interface Button {
  readonly choice: Answer['choice'] | 'review';
  /** The option that a `reply` gives. Without one, the press brings the replies. */
  readonly label?: string | undefined;
  readonly token: string;
}

/** A request in full, as a surface with room for it shows it. */
export interface Reading {
  readonly parts: readonly Part[];
  readonly questions: readonly Question[];
  /** What "always allow" saves. */
  readonly rule: string | undefined;
  /** A secret in it is masked. It cannot be allowed until that has been revealed. */
  readonly isMasked: boolean;
  readonly isTooLong: boolean;
}

export interface Review extends Reading {
  readonly buttons: readonly Button[];
}

/** A click or a key that comes sooner was meant for whatever was there before. */
export const TOO_SOON_MS = 500;

export interface Press {
  readonly token: string;
  /** For Deny. */
  readonly words?: string | undefined;
  readonly replies?: readonly (readonly string[])[] | undefined;
}

/** `early` came just as its button appeared, `incomplete` left a question out, and `refused` came from an agent. */
export type PressOutcome = 'sent' | 'stale' | 'early' | 'incomplete' | 'refused';

export interface BoardRow {
  readonly id: string;
  readonly agent: string;
  readonly project: string;
  readonly folder: string;
  readonly state: Session['state'];
  readonly since: string;
  /** What it waits for, or what came of its turn until that has been seen. */
  readonly request: string;
  /** Its open requests, one by one. */
  readonly waitsFor: readonly string[];
  /** Null where it runs on this machine. */
  readonly machine: string | null;
  /** Its title, or the prompt that it works on. */
  readonly task: string;
  readonly isMuted: boolean;
  /** It waited, and nothing shows whether it has been answered since. */
  readonly isUnsure: boolean;
  /** The link to its machine is cut. */
  readonly isOutOfReach: boolean;
}
