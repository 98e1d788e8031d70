// The words that agents, rules and channels share.

/** What the user is told about. */
export type AlertKind = 'approval' | 'question' | 'done' | 'failed';

/** What is wanted, or what came of a turn. `say` is shown as it is; the others get a lead such as "Run:". */
export interface Request {
  readonly action: 'run' | 'edit' | 'create' | 'write' | 'tool' | 'fetch' | 'plan' | 'sandbox' | 'say' | 'answer';
  readonly text: string;
}

/** What an agent's title or files say that it is doing. */
export type Activity = 'waiting' | 'working' | 'idle';

/** What one hook payload means, whichever agent sent it. */
export interface Signal {
  /** `message` comes from `send` and `run`. `idle` is a session that has started, or whose turn was cut short. */
  readonly kind: AlertKind | 'message' | 'idle' | 'working' | 'end';
  readonly sessionId: string;
  readonly cwd: string;
  readonly request?: Request | undefined;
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

export const isAlert = (kind: Signal['kind']): boolean => kind !== 'idle' && kind !== 'working' && kind !== 'end';

/** The variables that say which terminal a hook runs in. ps1/hook.ps1 and hook.sh pass on those of their systems. */
export const TERMINAL_VARIABLES = [
  'WT_SESSION',
  'WT_PROFILE_ID',
  'TERM_PROGRAM',
  'TERM',
  'STY',
  'TMUX',
  'TMUX_PANE',
  'WSL_INTEROP',
  'WINDOWID',
  '__CFBundleIdentifier',
] as const;

/** Those that lead to a Linux desktop. A notifier that was started without them, as by cron, takes a caller's. */
export const DESKTOP_VARIABLES = ['DISPLAY', 'WAYLAND_DISPLAY', 'DBUS_SESSION_BUS_ADDRESS'] as const;

export type TerminalEnv = Partial<Record<(typeof TERMINAL_VARIABLES)[number], string>>;

/** Where an agent runs. */
export interface Origin {
  readonly env: TerminalEnv;
  readonly pid?: number;
  /** When the process started, in the system's own unit. A reused id has another. */
  readonly born?: number;
  /** macOS and Linux: the device of its terminal. */
  readonly tty?: string | undefined;
  /** Windows: the oldest process in its tab, which lasts as long as the tab does. */
  readonly shell?: { readonly pid: number; readonly born: number } | undefined;
  /** Windows: the window that it was last seen in. */
  readonly window?: { readonly handle: number; readonly className: string } | undefined;
}

/** A signal as the notifier takes it in: masked, cut to size and placed. */
export interface Arrival extends Signal {
  /** Absent for `send` and `run`. */
  readonly agent?: { readonly id: string; readonly name: string };
  readonly project: string;
  readonly branch?: string | undefined;
  readonly origin: Origin;
  /** What the agent does about this alert by itself. */
  readonly leftToAgent?: 'bell' | 'notification' | undefined;
}

/** What a channel did with a notification. `skipped` is no fault: there is no such channel here, or no need for it. */
export interface Outcome {
  readonly channel: string;
  readonly status: 'ok' | 'skipped' | 'failed';
  readonly detail: string;
}

/** What can be seen of a session's terminal from outside. Whatever cannot be told is absent. */
export interface View {
  readonly isGone?: boolean | undefined;
  readonly isTerminalClosed?: boolean | undefined;
  readonly title?: string | undefined;
  /** Its tab is surely the one in front. */
  readonly isInFront?: boolean;
  /** Its pane is the one that takes the keys, though the terminal may be behind another window. */
  readonly isSelected?: boolean;
  /** The user's last input, wherever it went. */
  readonly inputAt?: number | undefined;
}
