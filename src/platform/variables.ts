// The variables that a hook passes on. They are apart from the platform, so that the hook's bundle stays small.

/** The variables that say which terminal a hook runs in. ps1/hook.ps1 and hook.sh pass on those of their systems. */
export const TERMINAL_VARIABLES = [
  'WT_SESSION',
  'WT_PROFILE_ID',
  'TERM_PROGRAM',
  'TERM',
  'STY',
  'TMUX',
  'TMUX_PANE',
  'ZELLIJ_SESSION_NAME',
  'ZELLIJ_PANE_ID',
  'WEZTERM_UNIX_SOCKET',
  'WEZTERM_PANE',
  'KITTY_LISTEN_ON',
  'KITTY_WINDOW_ID',
  'WSL_INTEROP',
  'DISPLAY',
  'WINDOWID',
  '__CFBundleIdentifier',
  'DBUS_SESSION_BUS_ADDRESS',
  'XDG_RUNTIME_DIR',
  // These tell a person's Claude Code from a teammate, and from one that an agent has started.
  'CLAUDE_CODE_ENTRYPOINT',
  'CLAUDE_CODE_EXECPATH',
  'CLAUDE_CODE_SESSION_ATTENDED',
] as const;

/** Those that lead to a Linux desktop. A notifier that was started without them, as by cron, takes a caller's. */
export const DESKTOP_VARIABLES = ['DISPLAY', 'WAYLAND_DISPLAY', 'DBUS_SESSION_BUS_ADDRESS', 'XDG_RUNTIME_DIR'] as const;

export type TerminalEnv = Partial<Record<(typeof TERMINAL_VARIABLES)[number], string>>;

const LONGEST_VALUE = 200;

export function terminalEnv(read: (name: string) => string | undefined): TerminalEnv {
  const entries = TERMINAL_VARIABLES.map((name) => [name, read(name)?.slice(0, LONGEST_VALUE)] as const);
  return Object.fromEntries(entries.filter(([, value]) => value));
}

/** Only those that say where its notifications go. */
export const busEnv = (env: TerminalEnv): TerminalEnv =>
  terminalEnv((name) => (name === 'DBUS_SESSION_BUS_ADDRESS' || name === 'XDG_RUNTIME_DIR' ? env[name] : undefined));

export const ownTerminalEnv = (): TerminalEnv => terminalEnv((name) => process.env[name]);

/** All that the notifier gets of the environment, so that it holds none of an agent's keys. */
export const isInherited = (name: string): boolean =>
  new RegExp(
    `^(${[
      'PATH|PATHEXT|HOME|USER|LANG|LANGUAGE|LC_\\w+|TZ|TMPDIR|TEMP|TMP|XDG_\\w+',
      'DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|DBUS_SESSION_BUS_ADDRESS|PULSE_SERVER|WSL_DISTRO_NAME',
      'SystemRoot|SystemDrive|windir|ComSpec|USERPROFILE|USERNAME|LOCALAPPDATA|APPDATA|ProgramData|ProgramFiles|SCOOP',
      '(HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|TOASTBELL_(TRACE|ISLAND)',
      '\\w+_(HOME|CONFIG_DIR|(SETTINGS|DEFAULTS|FOLDERS)_PATH)',
    ].join('|')})$`,
    'i',
  ).test(name);
