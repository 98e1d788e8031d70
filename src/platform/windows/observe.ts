import { once } from '../../system/once.ts';
import { type Origin, type Platform, type TerminalObservation } from '../platform.ts';
import { readConsole } from './console.ts';
import { idleMs } from './presence.ts';
import { consoleProcess, describeProcess, observeProcess } from './processes.ts';
import { addonLoaded } from './win32.ts';
import { CONHOST_CLASS, TERMINAL_CLASS } from './window.ts';
import { classOf, frontWindow, rootOwner, titleOf } from './windows.ts';
import { setTimeout as sleep } from 'node:timers/promises';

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

// Windows PowerShell gives its own name to the console that it starts in. So an agent whose hook runs there has no
// title of its own until it sets the next one, just after the hook.

const HOOK_TITLE = /Windows PowerShell$/;
const LONGEST_WAIT_MS = 1000;
const STEP_MS = 25;
/** For a new title to get from the console to its window. */
const SHOW_MS = 100;

/** Agents whose title did not come back in time. They are not waited for again until it does. */
const untitled = new Set<number>();

/** Waits for the agent's title only where the user may be looking at it, which nothing else can tell. */
async function awaitAgentTitle({ pid, window }: Origin): Promise<void> {
  if (pid === undefined || !window || window.handle !== frontWindow()) return;
  const isLost = (): boolean => HOOK_TITLE.test(readConsole(pid)?.title ?? '');
  if (!HOOK_TITLE.test(titleOf(window.handle)) || !isLost()) return void untitled.delete(pid);
  // The caller of `send` is the shell itself, whose title this is.
  if (untitled.has(pid) || describeProcess(pid)?.program === 'powershell.exe') return;

  for (const deadline = Date.now() + LONGEST_WAIT_MS; isLost() && Date.now() < deadline;) await sleep(STEP_MS);
  if (isLost()) untitled.add(pid);
  else await sleep(SHOW_MS);
}
