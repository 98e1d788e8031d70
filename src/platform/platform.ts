// What toastbell needs of an operating system. Showing and playing are in desktop.ts, which few processes need.
import { isWindows } from './os.ts';
import { unix } from './unix/index.ts';
import type { TerminalEnv } from './variables.ts';
import { windows } from './windows/index.ts';

export type { TerminalEnv };

/** Where an agent runs. */
export interface Origin {
  readonly env: TerminalEnv;
  readonly pid?: number;
  /** When the process started, in the system's own unit. A reused id has another. */
  readonly born?: number;
  /** macOS and Linux: the device of its terminal. */
  readonly tty?: string | undefined;
  /** The process that runs its hooks and commands, where that is not the one in its terminal. 0 where unknown. */
  readonly daemon?: number | undefined;
  /** Windows: the oldest process in its tab, which lasts as long as the tab does. */
  readonly shell?: { readonly pid: number; readonly born: number } | undefined;
  /** Windows: the window that it was last seen in. */
  readonly window?: { readonly handle: number; readonly className: string } | undefined;
}

/** What a channel did with a notification. `skipped` is no fault: there is no such channel here, or no need for it. */
export interface Outcome {
  readonly channel: string;
  readonly status: 'ok' | 'skipped' | 'failed';
  readonly detail: string;
}

/** What can be seen of a session's terminal from outside. Whatever cannot be told is absent. */
export interface TerminalObservation {
  readonly isGone?: boolean | undefined;
  readonly isTerminalClosed?: boolean | undefined;
  readonly title?: string | undefined;
  /** Its tab is surely the one in front. */
  readonly isInFront?: boolean;
  /** Its window is surely behind another, and `followFrontWindow` will tell when that ends. */
  readonly isBehind?: boolean | undefined;
  /** Its pane is the one that takes the keys, though the terminal may be behind another window. */
  readonly isSelected?: boolean;
  /** The user's last input, wherever it went. */
  readonly inputAt?: number | undefined;
}

export interface FocusOutcome {
  /** `partly` is the window without its tab, or a tmux pane that no terminal shows. */
  readonly status: 'reached' | 'partly' | 'closed' | 'failed';
  readonly detail: string;
}

export interface ProgramInTerminal {
  readonly origin: Origin;
  readonly folder: string;
  readonly commandLine: string;
}

export interface Platform {
  /** Has no `pid` where there is no such process. */
  originOfProcess(pid: number, env: TerminalEnv): Origin;
  /** For the notifier and the hook alone: on Windows, the caller of this loses its console. */
  originOfCaller(pid: number, env: TerminalEnv): Origin;
  /**
   * The agent behind a hook. `pid` is the agent's own or, on Windows, that of a shell that the agent started for the
   * hook. That shell ends with the hook, so this must run while the hook still waits.
   */
  agentBehind(pid: number): number;
  /** False too where the process was never known. */
  isRunning(origin: Pick<Origin, 'pid' | 'born'>): boolean;
  /** Whether any process has this id. */
  isAlive(pid: number): boolean;
  /** A process's command line. */
  argumentsOf(pid: number): string | undefined;
  /** Puts a mark on this process that no other can put on it. */
  markThisProcess(mark: string): void;
  bearsMark(pid: number, mark: string): boolean;
  /** The user's processes of this name that have a terminal. On Windows the caller loses its console. */
  findInTerminals(program: string): Promise<ProgramInTerminal[]>;
  /** The parent first. */
  ancestorsOf(pid: number): number[];
  /** The children that a process has started since a time of day. Undefined on Windows. */
  childrenSince(pid: number, time: number): number[] | undefined;
  /** Starts a script that outlives this process and holds none of its streams. Returns its id. */
  startDetached(node: string, script: string, folder: string, env: NodeJS.ProcessEnv): number | undefined;

  /** `wanted` are the origins that will be asked about, and `all` those that they could be mistaken for. */
  observeTerminals(wanted: readonly Origin[], all: readonly Origin[]): Promise<(origin: Origin) => TerminalObservation>;
  /** Looks up the window afresh, as a tab can be dragged to another. The last known one serves once the agent is gone. */
  withCurrentWindow(origin: Origin, project: string): Origin;
  /** Goes to a session's window and tab. `all` are the origins that it could be mistaken for. Never throws. */
  focusTerminal(origin: Origin, project: string, all: readonly Origin[]): Promise<FocusOutcome>;
  /** Rings the agent's own terminal. False where it has none. */
  ringBell(origin: Origin): Promise<boolean>;
  /** Whether it is in a tmux session that no terminal shows. */
  isDetached(origin: Origin): Promise<boolean>;

  isLocked(): boolean;
  /** Why others may see or hear this computer now. */
  audience(): string | undefined;
  prefersKorean(): boolean;
  lacksSystemSound(name: string): boolean;
  /** Whether this is a Linux whose notifications Windows shows. */
  hasWindowsSide(): boolean;

  /** Present on Windows, whether or not the addon has loaded. */
  readonly windows?: WindowsFeatures;
}

export interface TitleRecovery {
  /** The agent may be about to set a title. */
  readonly isAfterHook: boolean;
  /** What to call the tab until it does. Undefined leaves the tab as it is. */
  standIn(): string | undefined;
}

export interface WindowsFeatures {
  /** False where Windows blocks the unsigned addon. */
  addonLoaded(): boolean;
  /** Undefined without the addon, and where Windows PowerShell has replaced it. The caller loses its own console. */
  consoleTitle(pid: number): string | undefined;
  /** Makes up for a title that Windows PowerShell has replaced, before the terminal is observed. */
  recoverTitle(origin: Origin, recovery: TitleRecovery): Promise<void>;
  /** Calls `onChange` when another window comes to the front. Returns the way to stop. */
  followFrontWindow(onChange: (window: number) => void): () => void;
  /** The process and its ancestors, by names such as "pwsh.exe". */
  programsFrom(pid: number): string[];
  /** Whether that process can reach a desktop and this one, started over SSH say, cannot. */
  hasBetterDesktop(pid: number): boolean;
}

export const platform: Platform = isWindows ? windows : unix;
