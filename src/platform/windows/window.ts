import type { Origin } from '../platform.ts';
import { readConsole } from './console.ts';
import { consoleProcess, lineage } from './processes.ts';
import { addonLoaded } from './win32.ts';
import { classOf, isVisible, processOf, rootOwner, titleOf, visibleWindows } from './windows.ts';

export const TERMINAL_CLASS = 'CASCADIA_HOSTING_WINDOW_CLASS';
export const CONHOST_CLASS = 'ConsoleWindowClass';
const UNOWNED_CLASS = 'PseudoConsoleWindow';

export function withCurrentWindow(origin: Origin, project: string): Origin {
  const pid = addonLoaded() ? consoleProcess(origin) : undefined;
  if (pid === undefined) return origin;
  const handle = consoleOwner(pid) ?? hostWindow(pid, project);
  return handle ? { ...origin, window: { handle, className: classOf(handle) } } : origin;
}

function consoleOwner(pid: number): number | undefined {
  const window = readConsole(pid)?.window;
  const owner = window && rootOwner(window);
  return owner && isVisible(owner) && classOf(owner) !== UNOWNED_CLASS ? owner : undefined;
}

/** An editor does not own its terminals' consoles, but is among their ancestors, with a window for each folder. */
function hostWindow(pid: number, project: string): number | undefined {
  const windows = visibleWindows().map((handle) => ({ handle, owner: processOf(handle) }));
  for (const ancestor of lineage(pid)) {
    if (ancestor.program === 'explorer.exe') break;
    const own = windows.filter(({ handle, owner }) => owner === ancestor.pid && titleOf(handle));
    const found = own.find(({ handle }) => titleOf(handle).split(' - ').includes(project)) ?? own[0];
    if (found) return found.handle;
  }
  return undefined;
}
