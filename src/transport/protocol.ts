import type { Action, SessionEvent } from '../sessions/event.ts';
import type { Outcome, TerminalEnv } from '../platform/platform.ts';
import type { Words } from '../message/wording.ts';

/** Past this size an event gives a plain toast. */
export const PAYLOAD_LIMIT = 32 * 1024 * 1024;

/** The hook scripts exit with this when a notifier took the connection but gave no answer. */
export const UNANSWERED = '3';

export const LONGEST_START_MS = 15_000;

export interface Hook {
  readonly agent: string;
  readonly event: string;
  readonly payload: Buffer;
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
  /** `bus` names another desktop than the caller's. */
  send(input: { title: string; body: string; cwd: string; bus?: TerminalEnv }): Report;
  /** Takes an event from WSL, where the caller stands for the agent. */
  relay(event: SessionEvent): Report | null;
  /** Waits for the sample event of that session. */
  report(sessionId: string): Report | null;
}
