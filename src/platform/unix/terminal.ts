import { closeSync, constants, openSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '../../system/errors.ts';
import { runProgram } from '../../system/programs.ts';
import type { FocusOutcome, Origin, TerminalObservation } from '../platform.ts';
import { CLOSED, RAISED } from '../shared.ts';
import { selectPane } from '../tmux/select.ts';

export async function focusTerminal(
  origin: Origin,
  { isTerminalClosed, title: paneTitle }: TerminalObservation,
): Promise<FocusOutcome> {
  if (isTerminalClosed) return CLOSED;
  if (paneTitle === undefined) return raiseWindow(origin.env).then(() => RAISED);

  const client = await selectPane(origin);
  if (!client) return { status: 'partly', detail: 'pane selected, but no terminal is attached to tmux' };
  // Over SSH, say, tmux is all there is.
  const isRaised = await raiseWindow({ ...origin.env, ...client }).then(
    () => true,
    () => false,
  );
  return { status: 'reached', detail: isRaised ? 'window raised, pane selected' : 'pane selected' };
}

async function raiseWindow({
  WINDOWID = '',
  __CFBundleIdentifier: app = '',
  TERM_PROGRAM,
}: Origin['env']): Promise<string> {
  if (/^\w[\w.-]*$/.test(app)) return runProgram('open', ['-b', app]);
  // VS Code hands on the id of the terminal that it was started from.
  if (/^[1-9]\d*$/.test(WINDOWID) && TERM_PROGRAM !== 'vscode')
    return runProgram('xdotool', ['windowactivate', WINDOWID]);
  throw new Error('its terminal does not tell which window it is in');
}

const WRITE_TRIES = 20;

export async function writeToDevice(device: string, text: string): Promise<boolean> {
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
