import { setTimeout as sleep } from 'node:timers/promises';
import { once } from '../../system/once.ts';
import type { Origin, Platform } from '../platform.ts';
import { readConsole } from './console.ts';
import { POWERSHELL_TITLE } from './lost-title.ts';
import { idleMs } from './presence.ts';
import { consoleProcess, observeProcess } from './processes.ts';
import { addonLoaded } from './win32.ts';
import { CONHOST_CLASS, TERMINAL_CLASS } from './window.ts';
import { classOf, frontWindow, rootOwner, titleOf } from './windows.ts';

/** What any other tab may be called too. */
const SHELL_TITLE = /^$|powershell|command prompt|\.exe$|^mingw/i;
/** For a new title to get from the console to its window. */
const SHOW_MS = 400;
const STEP_MS = 25;

interface Tab {
  readonly title: string;
  /** The title of its window, where that is in front. All tabs share it, and it is that of the one that is showing. */
  readonly frontTitle: string | undefined;
}

/** By process, as they were last observed. */
let lastTabs = new Map<number, Tab | undefined>();

export const observeTerminals: Platform['observeTerminals'] = async (wanted, all) => {
  if (!addonLoaded()) return observeProcess;
  const pids = wanted.flatMap((origin) => consoleProcess(origin) ?? []);
  const tabs = new Map(await Promise.all(pids.map(async (pid) => [pid, await readSettledTab(pid)] as const)));
  const isKept = ([pid]: [number, unknown]): boolean => all.some((one) => pid === one.pid || pid === one.shell?.pid);
  lastTabs = new Map([...[...lastTabs].filter(isKept), ...tabs]);

  const inputAt = once(() => Date.now() - (idleMs() ?? Infinity));
  function tabOf(origin: Origin): Tab | undefined {
    const pid = consoleProcess(origin);
    if (pid !== undefined && !tabs.has(pid)) tabs.set(pid, readTab(pid));
    return pid === undefined ? undefined : tabs.get(pid);
  }

  return (origin) => {
    const own = tabOf(origin);
    // Behind a tmux in WSL, the console shows whichever pane is on top.
    if (!own || origin.env.TMUX) return observeProcess(origin);
    const { title } = own;
    const isTwin = (other: Origin): boolean => tabOf(other) !== own && tabOf(other)?.title === title;
    const isInFront = isShowing(own) && !SHELL_TITLE.test(title) && !all.some(isTwin);
    const isBehind = origin.window && origin.window.handle !== frontWindow();
    return { ...observeProcess(origin), title, isInFront, isBehind, inputAt: inputAt() };
  };
};

const isShowing = ({ title, frontTitle }: Tab): boolean => title === frontTitle;

function readTab(pid: number): Tab | undefined {
  const [own, front] = [readConsole(pid), frontWindow()];
  if (!own) return undefined;
  const isFront = front === rootOwner(own.window) && [TERMINAL_CLASS, CONHOST_CLASS].includes(classOf(front));
  return { title: own.title.trim(), frontTitle: isFront ? titleOf(front).trim() : undefined };
}

/** An alert is due just as the title changes, and for a moment the tab that is showing then looks like another. */
async function readSettledTab(pid: number): Promise<Tab | undefined> {
  const last = lastTabs.get(pid);
  const mayLag = ({ title, frontTitle }: Tab): boolean =>
    frontTitle !== undefined &&
    frontTitle !== title &&
    (last ? isShowing(last) || frontTitle === last.title : POWERSHELL_TITLE.test(frontTitle));
  for (const deadline = Date.now() + SHOW_MS; ; await sleep(STEP_MS)) {
    const tab = readTab(pid);
    if (!tab || !mayLag(tab) || Date.now() >= deadline) return tab;
  }
}
