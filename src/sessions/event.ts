// The words that agents, rules and channels share.
import type { AlertKind, Detail } from '../message/detail.ts';
import type { Origin } from '../platform/platform.ts';

/** What an agent's title or files say that it is doing. */
export type ShownState = 'waiting' | 'working' | 'idle';

/** What one hook payload means, whichever agent sent it. */
export interface AgentEvent {
  /** `message` comes from `send` and `run`. `idle` is a session that has started, or whose turn was cut short. */
  readonly kind: AlertKind | 'message' | 'idle' | 'working' | 'end';
  readonly sessionId: string;
  readonly cwd: string;
  readonly request?: Detail | undefined;
  readonly title?: string;
  readonly turnMs?: number | undefined;
  readonly transcript?: string | undefined;
  /** The agent's own time for the event, which tells simultaneous requests from successive ones. */
  readonly sentAt?: number | undefined;
  /** The same turn has been reported before. */
  readonly isRepeat?: boolean;
  /** The user has sent a prompt. Any other `working` with a request is the end of the tool that was asked about. */
  readonly startsTurn?: boolean;
  /** It tells of work in the background, and so answers no request. */
  readonly isBackground?: boolean;
  /** The agent's process has dropped its earlier session for this one. */
  readonly replacesSession?: boolean;
}

export const isAlert = (kind: AgentEvent['kind']): boolean => kind !== 'idle' && kind !== 'working' && kind !== 'end';

/** A signal as the notifier takes it in: masked, cut to size and placed. */
export interface SessionEvent extends AgentEvent {
  /** Absent for `send` and `run`. */
  readonly agent?: { readonly id: string; readonly name: string };
  readonly project: string;
  readonly branch?: string | undefined;
  readonly origin: Origin;
  /** What the agent does about this alert by itself. */
  readonly leftToAgent?: 'bell' | 'notification' | undefined;
}
