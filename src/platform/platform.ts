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
  /** Its pane is the one that takes the keys, though the terminal may be behind another window. */
  readonly isSelected?: boolean;
  /** The user's last input, wherever it went. */
  readonly inputAt?: number | undefined;
}
