import type { Origin } from '../alert.ts';
import { bringToFront, classOf } from '../windows/windows.ts';
import { hasWin32 } from '../windows/win32.ts';
import { withCurrentWindow } from './window.ts';

/** Brings a session's window to the front. Returns what stood in the way. */
export function focusTerminal(origin: Origin, project: string): string | undefined {
  if (!hasWin32()) return 'there is no way to raise a window here';
  const { window } = withCurrentWindow(origin, project);
  // Windows reuses the handles of closed windows.
  if (!window || classOf(window.handle) !== window.className) return 'its window has been closed';
  return bringToFront(window.handle) ? undefined : 'Windows kept another window in front';
}
