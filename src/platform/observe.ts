import { existsSync } from 'node:fs';
import type { Origin, TerminalObservation } from './platform.ts';
import { once } from '../system/once.ts';
import { readConsole } from './windows/console.ts';
import { idleMs } from './windows/presence.ts';
import { hasWin32 } from './windows/win32.ts';
import { classOf, frontWindow, rootOwner, titleOf } from './windows/windows.ts';
import { awaitAgentTitle } from './windows/hook-title.ts';
import { consoleProcess, isRunning } from './origin.ts';
import { observeTmux } from './tmux/observe.ts';
import { CONHOST_CLASS, TERMINAL_CLASS } from './windows/window.ts';

/** A look at this moment. `wanted` are the origins that will be asked about, and `all` those that they could be mistaken for. */
export async function observeTerminals(
  wanted: readonly Origin[],
  all: readonly Origin[],
): Promise<(origin: Origin) => TerminalObservation> {
  if (hasWin32()) await Promise.all(wanted.map(awaitAgentTitle));
  const inTerminal = hasWin32() ? observeConsoles(all) : await observeTmux(wanted);
  return (origin) => {
    const { pid, tty, shell } = origin;
    const isGone = pid === undefined ? undefined : !isRunning(origin);
    const isTerminalClosed = tty ? !existsSync(tty) : shell && !isRunning(shell);
    return { isGone, isTerminalClosed, ...inTerminal(origin) };
  };
}

/** What any other tab may be called too. */
const SHELL_TITLE = /^$|powershell|command prompt|\.exe$|^mingw/i;

function observeConsoles(all: readonly Origin[]): (origin: Origin) => TerminalObservation {
  const inputAt = once(() => Date.now() - (idleMs() ?? Infinity));
  const consoles = new Map<number, ReturnType<typeof readConsole>>();
  const consoleOf = (origin: Origin): ReturnType<typeof readConsole> => {
    const pid = consoleProcess(origin);
    if (pid !== undefined && !consoles.has(pid)) consoles.set(pid, readConsole(pid));
    return pid === undefined ? undefined : consoles.get(pid);
  };

  return (origin) => {
    const own = consoleOf(origin);
    // Behind a tmux in WSL, the console shows whichever pane is on top.
    if (!own || origin.env.TMUX) return {};
    const [front, title] = [frontWindow(), own.title.trim()];
    const isTwin = (other: Origin): boolean => consoleOf(other) !== own && consoleOf(other)?.title.trim() === title;
    // All tabs share the window, which takes the title of the one that is showing.
    const isInFront =
      front === rootOwner(own.window) &&
      [TERMINAL_CLASS, CONHOST_CLASS].includes(classOf(front)) &&
      titleOf(front).trim() === title &&
      !SHELL_TITLE.test(title) &&
      !all.some(isTwin);
    return { title, isInFront, inputAt: inputAt() };
  };
}
