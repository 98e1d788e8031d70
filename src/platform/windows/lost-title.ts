// Windows PowerShell gives its own name to the console that it starts in, as for a hook or to parse a command. The
// agent's title is then lost until it sets another, and only the title tells which tab the user is looking at.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Origin, TitleRecovery } from '../platform.ts';
import { readConsole, readsSingleKeys, retitleConsole } from './console.ts';
import { describeProcess, processes } from './processes.ts';
import { frontWindow, titleOf } from './windows.ts';

export const POWERSHELL_TITLE = /Windows PowerShell$/;
/** For an agent to set a title after its hook. */
const LONGEST_WAIT_MS = 1000;
const STEP_MS = 25;

const titleNow = (pid: number): string => readConsole(pid)?.title.trim() ?? '';

/** Undefined where PowerShell has replaced the title of what may be an interactive program. */
export function titleUnlessLost(pid: number): string | undefined {
  const title = titleNow(pid);
  return POWERSHELL_TITLE.test(title) && readsSingleKeys(pid) ? undefined : title;
}

export async function recoverTitle(origin: Origin, { isAfterHook, standIn }: TitleRecovery): Promise<void> {
  const { pid, window } = origin;
  if (pid === undefined || !processes.isRunning(origin)) return;
  const isLost = (): boolean => POWERSHELL_TITLE.test(titleNow(pid));
  const replacement = isLost() ? standIn() : undefined;
  if (replacement) return retitleConsole(pid, (title) => (POWERSHELL_TITLE.test(title) ? replacement : title));

  // The caller of `send` is the shell itself, whose title this is.
  if (!isAfterHook || window?.handle !== frontWindow() || describeProcess(pid)?.program === 'powershell.exe') return;
  const mayBeShowing = (): boolean => isLost() && POWERSHELL_TITLE.test(titleOf(window.handle));
  for (const deadline = Date.now() + LONGEST_WAIT_MS; mayBeShowing() && Date.now() < deadline;) await sleep(STEP_MS);
}
