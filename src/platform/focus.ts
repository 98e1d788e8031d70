import type { Origin } from './platform.ts';
import { messageOf } from '../system/errors.ts';
import { runProgram } from '../system/programs.ts';
import { bringToFront, classOf } from './windows/windows.ts';
import { hasWin32 } from './windows/win32.ts';
import { selectTab } from './windows/select-tab.ts';
import { selectPane } from './tmux/select.ts';
import { observeTerminals } from './observe.ts';
import { TERMINAL_CLASS, withCurrentWindow } from './windows/window.ts';

export interface FocusOutcome {
  /** `partly` is the window without its tab, or a tmux pane that no terminal shows. */
  readonly status: 'reached' | 'partly' | 'closed' | 'failed';
  readonly detail: string;
}

const CLOSED: FocusOutcome = { status: 'closed', detail: 'its terminal has been closed' };
const RAISED: FocusOutcome = { status: 'reached', detail: 'window raised' };

/** Goes to a session's window and tab. `all` are the origins that it could be mistaken for. Never throws. */
export function focusTerminal(origin: Origin, project: string, all: readonly Origin[]): Promise<FocusOutcome> {
  const focusing = hasWin32() ? focusOnWindows(origin, project, all) : focusElsewhere(origin);
  return focusing.catch((error: unknown) => ({ status: 'failed', detail: messageOf(error) }));
}

async function focusOnWindows(origin: Origin, project: string, all: readonly Origin[]): Promise<FocusOutcome> {
  const { window } = withCurrentWindow(origin, project);
  // Windows reuses the handles of closed windows.
  if (window && classOf(window.handle) !== window.className) return CLOSED;
  const isRaised = window && bringToFront(window.handle);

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

async function focusElsewhere(origin: Origin): Promise<FocusOutcome> {
  const { isTerminalClosed, title: paneTitle } = (await observeTerminals([origin], []))(origin);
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
