import { attempt } from '../../system/errors.ts';
import { hostOf } from '../linux/host.ts';
import { environmentOf } from '../linux/processes.ts';
import type { TerminalObservation } from '../platform.ts';
import type { Look } from './display.ts';

/** Programs whose window shows nothing but terminals, unlike an editor's. Linux cuts a name at 15 characters. */
const TERMINALS =
  /^(xterm|u?rxvtd?|st|alacritty|kitty|wezterm-gui|ghostty|konsole|kgx|tilix|terminator|(gnome-|xfce4-|mate-|lx|q)terminal-?)$/;

/** Tells whether a process's terminal is in front. The function that it returns looks at each display once at most. */
export function observeWindows(): (pid: number | undefined) => Promise<TerminalObservation> {
  const looks = new Map<string, Promise<Look | undefined>>();
  return async (pid) => {
    const host = hostOf(pid);
    // X does not tell which of several tabs is shown.
    if (!host?.hasOneTerminal || !TERMINALS.test(host.name)) return {};
    const env = attempt(() => environmentOf(pid!));
    // Under Wayland, X sees only some of the windows and of the input.
    if (!env?.DISPLAY || env.WAYLAND_DISPLAY) return {};
    if (!looks.has(env.DISPLAY)) looks.set(env.DISPLAY, tryLook(env));
    const look = await looks.get(env.DISPLAY);
    return look ? { isInFront: look.activePid === host.pid, inputAt: look.inputAt } : {};
  };
}

const tryLook = (env: NodeJS.ProcessEnv): Promise<Look | undefined> =>
  import('./display.ts').then(({ lookAt }) => lookAt(env)).catch(() => undefined);
