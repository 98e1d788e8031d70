import { closeSync, constants, openSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Origin } from './platform.ts';
import { attempt } from '../system/errors.ts';
import { openJournal } from '../setup/engine/journal.ts';
import { writeToConsole } from './windows/console.ts';
import { hasWin32 } from './windows/win32.ts';
import { bellIsMuted } from './windows/bell-audible.ts';
import { knownTerminals } from '../setup/steps/known-terminals.ts';
import { consoleProcess } from './origin.ts';
import { CONHOST_CLASS, TERMINAL_CLASS } from './windows/window.ts';

/** Rings the agent's own terminal. False where it has none. */
export async function ringBell(origin: Origin): Promise<boolean> {
  if (!hasWin32()) return origin.tty !== undefined && writeToDevice(origin.tty, '\x07').catch(() => false);
  const pid = consoleProcess(origin);
  return pid !== undefined && writeToConsole(pid, '\x07');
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

const WRITE_TRIES = 20;

async function writeToDevice(device: string, text: string): Promise<boolean> {
  // A terminal paused with Ctrl+S would block the write.
  const descriptor = openSync(device, constants.O_WRONLY | constants.O_NOCTTY | constants.O_NONBLOCK);
  try {
    // It is also refused for the moment in which the agent draws.
    for (let tries = 0; tries < WRITE_TRIES; tries++, await sleep(5)) {
      if (attempt(() => writeSync(descriptor, text))) return true;
    }
    return false;
  } finally {
    closeSync(descriptor);
  }
}
