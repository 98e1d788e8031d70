import { attempt } from '../../system/errors.ts';
import { runProgram } from '../../system/programs.ts';
import { type Host, hostOf } from '../linux/host.ts';
import { environmentOf } from '../linux/processes.ts';
import { findPane } from '../panes/programs.ts';
import type { FocusOutcome, Origin, TerminalObservation } from '../platform.ts';
import { CLOSED, focusFailed, RAISED } from '../shared.ts';
import { selectPane } from '../tmux/select.ts';

/** These lead to a session's display and multiplexer, which need not be those of whoever asks. */
const PLACE_VARIABLES = /^(XAUTHORITY|XDG_RUNTIME_DIR|ZELLIJ_SOCKET_DIR)$/;

const BOTH: FocusOutcome = { status: 'reached', detail: 'window raised, pane selected' };
// Over SSH, say, the multiplexer is all there is.
const SELECTED: FocusOutcome = { status: 'reached', detail: 'pane selected' };

export async function focusTerminal(
  origin: Origin,
  { isGone, isTerminalClosed, title: tmuxTitle }: TerminalObservation,
): Promise<FocusOutcome> {
  if (isTerminalClosed) return CLOSED;
  if (tmuxTitle === undefined) return focusWindow(isGone ? { env: origin.env } : origin);

  const client = await selectPane(origin);
  if (!client) return { status: 'partly', detail: 'pane selected, but no terminal is attached to tmux' };
  const outer = await focusWindow(client);
  if (outer.status === 'partly') return outer;
  return outer.status === 'reached' && outer !== SELECTED ? BOTH : SELECTED;
}

async function focusWindow(origin: Origin): Promise<FocusOutcome> {
  const live = Object.entries(attempt(() => environmentOf(origin.pid!)) ?? {});
  const place = Object.fromEntries(live.filter(([name]) => PLACE_VARIABLES.test(name)));
  const env = { ...process.env, ...place, ...origin.env };
  const host = hostOf(origin.pid);
  const pane = findPane(origin.env, host);
  const notSelected = pane && (await failureOf(pane.program.select(pane.id, env)));
  const notRaised = await failureOf(raiseWindow(origin, host, env));

  if (!pane) return notRaised ?? RAISED;
  if (notSelected && notRaised) return notSelected;
  if (notSelected) return host?.hasOneTerminal ? RAISED : partly('window raised', notSelected);
  if (notRaised) return pane.program.needsRaising ? partly('pane selected', notRaised) : SELECTED;
  return BOTH;
}

const failureOf = (step: Promise<unknown>): Promise<FocusOutcome | undefined> =>
  step.then(() => undefined, focusFailed);

const partly = (done: string, { detail }: FocusOutcome): FocusOutcome => ({
  status: 'partly',
  detail: `${done}, but ${detail}`,
});

async function raiseWindow(origin: Origin, host: Host | undefined, env: NodeJS.ProcessEnv): Promise<unknown> {
  const { WINDOWID = '', __CFBundleIdentifier: app = '', TERM_PROGRAM } = origin.env;
  if (/^\w[\w.-]*$/.test(app)) return runProgram('open', ['-b', app]);
  // These two set no id, and hand on that of the terminal that they were started from.
  const named = TERM_PROGRAM === 'vscode' || host?.name === 'wezterm-gui' ? '' : WINDOWID;
  const window = (host && origin.env.DISPLAY && (await onlyWindowOf(host, env))) || named;
  if (!/^[1-9]\d*$/.test(window)) throw new Error('its terminal does not tell which window it is in');
  return runProgram('xdotool', ['windowactivate', window], undefined, { env });
}

async function onlyWindowOf({ pid }: Host, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const windows = await (await import('../x11/display.ts')).windowsOf(pid, env).catch(() => []);
  return windows.length === 1 ? String(windows[0]) : undefined;
}
