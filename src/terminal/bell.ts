import { closeSync, constants, openSync, writeSync } from 'node:fs';
import type { Origin } from '../alert.ts';
import { attempt } from '../errors.ts';
import { openJournal } from '../steps/journal.ts';
import { writeToConsole } from '../windows/console.ts';
import { hasWin32 } from '../windows/win32.ts';
import { bellIsMuted } from './bell-audible.ts';
import { knownTerminals } from './known.ts';
import { consoleProcess } from './origin.ts';
import { CONHOST_CLASS, TERMINAL_CLASS } from './window.ts';

/** Rings the agent's own terminal. False where it has none. */
export function ringBell(origin: Origin): boolean {
  const [pid, tty] = [hasWin32() ? consoleProcess(origin) : undefined, origin.tty];
  if (hasWin32()) return pid !== undefined && writeToConsole(pid, '\x07');
  return tty !== undefined && attempt(() => writeToDevice(tty, '\x07')) === 1;
}

/** Why nobody would hear that terminal's bell. */
export function whyBellIsSilent({ env, window }: Origin): string | undefined {
  // Variables are inherited by whatever a terminal starts, so the window's class comes first.
  if (window?.className === TERMINAL_CLASS) {
    return attempt(() => bellIsMuted(knownTerminals(openJournal()), env.WT_PROFILE_ID))
      ? "this profile's bell is muted"
      : undefined;
  }
  return window?.className !== CONHOST_CLASS && env.TERM_PROGRAM === 'vscode' ? "VS Code's bell is silent" : undefined;
}

function writeToDevice(device: string, text: string): number {
  // A terminal paused with Ctrl+S would block the write.
  const descriptor = openSync(device, constants.O_WRONLY | constants.O_NOCTTY | constants.O_NONBLOCK);
  try {
    return writeSync(descriptor, text);
  } finally {
    closeSync(descriptor);
  }
}
