// What moves a session: events, observations and the user's actions.
import type { AlertKind, Detail } from '../message/detail.ts';
import type { Origin, TerminalObservation } from '../platform/platform.ts';

/** What one hook told us, whichever agent ran it. */
export interface AgentEvent {
  /**
   * `progress` is work within a turn, such as a tool's end. `idle` says that the agent is at its prompt.
   * `message` comes from `send` and `run`.
   */
  readonly kind: AlertKind | 'message' | 'start' | 'prompt' | 'progress' | 'interrupt' | 'idle' | 'end';
  readonly sessionId: string;
  readonly cwd: string;
  readonly transcript?: string | undefined;
  /** The agent's own time for the event. It shows which of two events came first. */
  readonly sentAt?: number | undefined;
  readonly turnId?: string | undefined;
  /** A subagent's requests outlive its parent's turns. */
  readonly subagent?: string | undefined;
  /** The session's title, or the prompt that it works on. */
  readonly task?: string | undefined;
  readonly detail?: Detail | undefined;
  /** A message's title. */
  readonly title?: string | undefined;

  /** The identity of a request. Progress closes the request with this key or, with none, all of its (sub)agent's. */
  readonly requestKey?: string | undefined;
  /** A dialog is sure to follow this request, so its alert need not wait for an observation. */
  readonly isCertain?: boolean | undefined;
  /** The agent may answer this request by itself at once, so it is believed only when it has lasted a moment. */
  readonly mayFlicker?: boolean | undefined;
  /** Any answer to this request fires an event at once, so it is known to be open until then. */
  readonly endsWithEvent?: boolean | undefined;
  /** The requests that the agent sent before this time have been answered. */
  readonly answersBefore?: number | undefined;

  readonly turnMs?: number | undefined;
  /** This turn's end has been reported before. */
  readonly isRepeat?: boolean | undefined;
  /** What may wake the agent after this turn: a command that it has just started, or other agents and a goal. */
  readonly hold?: 'command' | 'agents' | undefined;
  /** An `idle` event should follow this turn's end, unless another hook sends the agent on. */
  readonly expectsIdle?: boolean | undefined;
  /** A command of the agent's still runs. */
  readonly hasCommand?: boolean | undefined;
  /** No person waits for this turn, so its end only shows on the board. */
  readonly isSilent?: boolean | undefined;
  /** Silent turns may follow this one, so its result stays until it is seen or another takes its place. */
  readonly outlastsTurns?: boolean | undefined;
  /** The agent woke by itself, so this prompt goes on with the person's job. */
  readonly isAutomatic?: boolean | undefined;
  /** The agent's process has dropped its earlier session for this one. */
  readonly replacesSession?: boolean | undefined;
}

/** An event as the notifier takes it in: masked, cut to size and placed. */
export interface SessionEvent extends AgentEvent, Place {
  /** Random, so that an event that is delivered twice counts once. */
  readonly id: string;
  /** Absent for `send` and `run`. */
  readonly agent?: { readonly id: string; readonly name: string } | undefined;
  readonly origin: Origin;
  /** The processes above the agent's. */
  readonly ancestors?: readonly number[] | undefined;
  /** What the agent does about this alert by itself. */
  readonly leftToAgent?: 'bell' | 'notification' | undefined;
  /** Made up by `test` or `doctor`. */
  readonly test?: 'audible' | 'silent' | undefined;
}

export interface Place {
  readonly cwd: string;
  readonly project: string;
  readonly branch?: string | undefined;
  /** The main folder of its git repository, which for a worktree is another than its own. */
  readonly repository?: string | undefined;
}

export type ObservedState = 'waiting' | 'working' | 'idle';

/** What an agent's title, files, daemon or processes show now. Whatever cannot be told is absent. */
export interface AgentObservation {
  readonly state?: ObservedState | undefined;
  /** For how long it has been in that state. */
  readonly stateMs?: number | undefined;
  /** The time since its last tool ended, and since a subagent last worked, where neither fires an event. */
  readonly toolEndMs?: number | undefined;
  readonly subagentMs?: number | undefined;
  /** Every open request, from an agent that lists them. Its hooks then open none. */
  readonly requests?: readonly ListedRequest[] | undefined;
  /** The keys of requests that have been answered while others may still wait. */
  readonly answered?: readonly string[] | undefined;
  /** The error that has ended its turn with no event. */
  readonly failure?: Detail | undefined;
  /** The answer that has ended its turn with no event. */
  readonly answer?: Detail | undefined;
  readonly task?: string | undefined;
  /** Its terminal, where its hooks did not tell. */
  readonly origin?: Origin | undefined;
  /** The user has quit the session, though its process lives on. */
  readonly isGone?: boolean | undefined;
  /** Its terminal has gone on to another session. */
  readonly isReplaced?: boolean | undefined;
}

export interface ListedRequest {
  readonly key: string;
  readonly kind: 'approval' | 'question';
  readonly detail: Detail;
}

export interface Observation extends AgentObservation, Omit<TerminalObservation, 'title' | 'inputAt'> {
  /** The time since the user's last input, wherever it went. */
  readonly idleMs?: number | undefined;
}

/** `visit` follows a click or `focus` that has reached the session. */
export type Action = 'visit' | 'dismiss' | 'mute' | 'unmute';

export const isRequest = (kind: string | undefined): kind is ListedRequest['kind'] =>
  kind === 'approval' || kind === 'question';

export const isResult = (kind: string): kind is 'done' | 'failed' | 'message' =>
  kind === 'done' || kind === 'failed' || kind === 'message';
