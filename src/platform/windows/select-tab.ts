// A tab of Windows Terminal can be told from the others only by its title.
import type { Origin } from '../platform.ts';
import { readConsole, retitleConsole } from './console.ts';
import type { Handle } from './win32.ts';
import { consoleProcess } from './processes.ts';

const REMARK_MS = 40;

/** Returns what stood in the way. `isShared` says that another tab is likely to have the same title. */
export async function selectTab(window: Handle, origin: Origin, isShared: boolean): Promise<string | undefined> {
  const pid = consoleProcess(origin);
  const titleNow = (): string | undefined => (pid === undefined ? undefined : readConsole(pid)?.title.trim());
  const title = titleNow();
  if (pid === undefined || title === undefined) return 'its console cannot be reached';

  if (title && !isShared) {
    const count = await selectMatching(window, `^\\s*${literal(title)}\\s*$`);
    // While PowerShell started, the title may have passed to another tab.
    if (count === 1 && titleNow() === title) return undefined;
  }
  const count = await whileMarked(pid, (mark) => selectMatching(window, literal(mark)));
  return count === 1 ? undefined : 'no tab shows its title (the tab is renamed, or another pane is active)';
}

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

async function selectMatching(window: Handle, pattern: string): Promise<number> {
  const { runScript } = await import('./powershell.ts');
  return Number(await runScript('select-tab.ps1', { window: String(window), pattern }));
}

/** The mark follows whatever title the agent has set, so that the title still tells its state, and none is lost. */
async function whileMarked<T>(pid: number, action: (mark: string) => Promise<T>): Promise<T> {
  const mark = `[toastbell ${pid}]`;
  const unmarked = (title: string): string => title.replace(` ${mark}`, '');
  const addMark = (): void => retitleConsole(pid, (title) => `${unmarked(title)} ${mark}`);
  addMark();
  const timer = setInterval(addMark, REMARK_MS);
  try {
    return await action(mark);
  } finally {
    clearInterval(timer);
    retitleConsole(pid, unmarked);
  }
}
