import { messageOf } from '../../system/errors.ts';
import type { FocusOutcome, Origin } from '../platform.ts';
import { CLOSED, RAISED } from '../shared.ts';
import { observeTerminals } from './observe.ts';
import { selectTab } from './select-tab.ts';
import { TERMINAL_CLASS, withCurrentWindow } from './window.ts';
import { bringToFront, classOf } from './windows.ts';

export function raiseWindow(
  origin: Origin,
  project: string,
): Pick<Origin, 'window'> & Record<'isRaised' | 'isClosed', boolean> {
  const { window } = withCurrentWindow(origin, project);
  // Windows reuses the handles of closed windows.
  const isClosed = window !== undefined && classOf(window.handle) !== window.className;
  return { window, isClosed, isRaised: window !== undefined && !isClosed && bringToFront(window.handle) };
}

export async function focusTerminal(origin: Origin, project: string, all: readonly Origin[]): Promise<FocusOutcome> {
  const { window, isClosed, isRaised } = raiseWindow(origin, project);
  if (isClosed) return CLOSED;

  const otherTabs = all.filter(({ shell }) => shell?.pid !== origin.shell?.pid);
  const observationOf = await observeTerminals([origin], otherTabs);
  const { isTerminalClosed, isInFront, isGone, title } = observationOf(origin);
  if (isTerminalClosed) return CLOSED;
  if (!window) throw new Error('its window is not known');

  const needsTab = window.className === TERMINAL_CLASS && !isInFront;
  // Once the agent has gone the title is the shell's, like that of any other tab.
  const isShared = Boolean(isGone) || otherTabs.some((other) => observationOf(other).title === title);
  const obstacle = needsTab && (await selectTab(window.handle, origin, isShared).catch(messageOf));
  if (!isRaised) throw new Error('Windows kept another window in front');
  if (obstacle) return { status: 'partly', detail: `window raised, but its tab was not selected: ${obstacle}` };
  return needsTab ? { status: 'reached', detail: 'window raised, tab selected' } : RAISED;
}
