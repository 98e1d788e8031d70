import { once } from '../../system/once.ts';
import type { Origin, Platform, TerminalObservation } from '../platform.ts';
import { readConsole } from './console.ts';
import { awaitAgentTitle } from './hook-title.ts';
import { idleMs } from './presence.ts';
import { consoleProcess, observeProcess } from './processes.ts';
import { addonLoaded } from './win32.ts';
import { CONHOST_CLASS, TERMINAL_CLASS } from './window.ts';
import { classOf, frontWindow, rootOwner, titleOf } from './windows.ts';

export const observeTerminals: Platform['observeTerminals'] = async (wanted, all) => {
  if (!addonLoaded()) return observeProcess;
  await Promise.all(wanted.map(awaitAgentTitle));
  const observeConsole = observeConsoles(all);
  return (origin) => ({ ...observeProcess(origin), ...observeConsole(origin) });
};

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
