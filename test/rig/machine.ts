import type { Pane } from './tmux.ts';

/** What differs between Wine and a Windows CI runner. */
export type Machine = {
  /** Windows paths: a folder that the test may fill, node.exe, and the PowerShell that runs hooks. */
  root: string;
  nodeExe: string;
  powershell: string;
  toHost(windowsPath: string): string;
  toWindows(hostPath: string): string;
  /** Starts guest/driver.cjs on a console of its own. */
  startDriver(mailbox: string): Console;
  /** Runs a line of sh, such as xdotool, on Wine's display. */
  onDisplay?(command: string): Promise<void>;
  toastLog(): string;
  /** Whether a key of the registry is worth comparing, and not the system's own bookkeeping. */
  isCompared(key: string): boolean;
};

export type Console = { pane?: Pane; bells(): number; log(): string };
