import type { Answering } from './answer.ts';
import type { AgentObservation, SessionEvent, AgentEvent } from '../sessions/event.ts';
import type { AlertKind, Detail } from '../message/detail.ts';
import type { Origin, TerminalEnv } from '../platform/platform.ts';
import type { Session } from '../sessions/session.ts';
import type { Config, SettingKey } from '../config/schema.ts';
import type { Check } from './finding.ts';
import type { Step } from '../setup/engine/step.ts';
import type { Approvals } from './approvals.ts';
import type { Payload } from './payload.ts';

/** All that the rest of toastbell knows of a coding agent. */
export interface Agent {
  readonly id: string;
  readonly name: string;
  /** The hooked events, each with the alert that stands in when its payload cannot be read. */
  readonly events: Readonly<Record<string, AlertKind | undefined>>;
  /** What the user must do before new hooks work. */
  readonly afterInstall: string;
  /** For the doctor, beyond the state of its steps. */
  readonly checks: readonly Check[];
  /** The variable that chooses one of its profiles. */
  readonly profileVariable: string;
  /** The profile that this environment chooses, as that variable would name it. */
  profileFolder(): string;
  isInstalled(): boolean;
  steps(choices: Choices): Step[];
  /** Undefined for a payload that says nothing new, or is not this agent's. */
  translate(event: string, payload: Payload, origin: Origin): AgentEvent | undefined;
  /** Words that the agent's files get only after its hook has ended. */
  lateDetail?(event: AgentEvent): Promise<Detail | undefined>;
  /** The process that ran the hook is not the one in the user's terminal, so nothing about it may be used. */
  hidesTerminal?(origin: Origin): boolean;
  /** It gives each command a terminal, so an agent with such a terminal is not a person's. */
  readonly givesCommandsTerminals?: true;
  /** What its console title (empty where unknown), its files and its processes show now. */
  observe?(session: Session, title: string): AgentObservation;
  /** Calls `onChange` whenever `observe` would tell something new. Returns the way to stop. */
  follow?(session: Session, onChange: () => void): (() => void) | undefined;
  readonly answer?: Answering;
  /** What the agent will do about an alert by itself, and toastbell so leaves out. */
  ownChannel?(origin: Origin, cwd: string): SessionEvent['leftToAgent'];
  /** A title for its tab, where Windows PowerShell has replaced its own. */
  standInTitle?(session: Session, isAfterHook: boolean): string | undefined;
  describeOwnNotifications?(env: TerminalEnv, cwd: string): string;
  /** Its rules for what runs unasked, where toastbell can manage them. */
  approvals?(): Promise<Approvals>;
  sample(kind: 'approval' | 'done', sessionId: string, cwd: string): { event: string; payload: Payload };
  /** The installed hook, started as the agent would start it. Throws a UserError where there is none. */
  installedHook(event: string): Invocation;
}

export interface Choices {
  readonly config: Config;
  /** Settings given just now, which go before what the user has set in the other program. */
  readonly explicit: ReadonlySet<SettingKey>;
}

export interface Invocation {
  readonly program: string;
  readonly args: readonly string[];
  readonly cwd?: string;
}
