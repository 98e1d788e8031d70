// Windows PowerShell gives its own name to the console that it starts in. An agent whose hook runs in it has so lost
// its title until it sets the next one, just after the hook.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Origin } from '../platform.ts';
import { readConsole } from './console.ts';
import { describeProcess } from './processes.ts';
import { frontWindow, titleOf } from './windows.ts';

const HOOK_TITLE = /Windows PowerShell$/;
const LONGEST_WAIT_MS = 1000;
const STEP_MS = 25;
/** For a new title to get from the console to its window. */
const SHOW_MS = 100;

/** Agents that have let the wait pass, and have set no title since. */
const untitled = new Set<number>();

/** Waits for the agent's title only where the user may be looking at it, which nothing else can tell. */
export async function awaitAgentTitle({ pid, window }: Origin): Promise<void> {
  if (pid === undefined || !window || window.handle !== frontWindow()) return;
  const isLost = (): boolean => HOOK_TITLE.test(readConsole(pid)?.title ?? '');
  if (!HOOK_TITLE.test(titleOf(window.handle)) || !isLost()) return void untitled.delete(pid);
  // The caller of `send` is the shell itself, whose title this is.
  if (untitled.has(pid) || describeProcess(pid)?.program === 'powershell.exe') return;

  for (const deadline = Date.now() + LONGEST_WAIT_MS; isLost() && Date.now() < deadline;) await sleep(STEP_MS);
  if (isLost()) untitled.add(pid);
  else await sleep(SHOW_MS);
}
