import { attempt } from '../../system/errors.ts';
import type { Platform } from '../platform.ts';
import { focusFailed, localeIsKorean, probeProcess } from '../shared.ts';
import { unix } from '../unix/index.ts';
import { terminalEnv } from '../variables.ts';
import { processesOnConsole, writeToConsole } from './console.ts';
import { focusTerminal } from './focus.ts';
import { followFrontWindow } from './front-window.ts';
import { recoverTitle, titleUnlessLost } from './lost-title.ts';
import { observeTerminals } from './observe.ts';
import { choseDoNotDisturb, isLocked, isPresenting, microphoneUsers } from './presence.ts';
import { bearsMark, markThisProcess } from './process-mark.ts';
import {
  consoleProcess,
  describeProcess,
  lineage,
  parametersOf,
  processes,
  processesOf,
  sessionOf,
  startByPowerShell,
  startWithoutHandles,
  type WindowsProcess,
} from './processes.ts';
import { isSoundEvent } from './sound.ts';
import { addonLoaded, win32 } from './win32.ts';
import { withCurrentWindow } from './window.ts';

const HOOK_SHELLS = new Set(['powershell.exe', 'pwsh.exe', 'cmd.exe', 'bash.exe', 'sh.exe']);

/** The hook waits meanwhile, so this looks no further up than it must. */
function pastShells(child: WindowsProcess | undefined): number | undefined {
  if (!child || !HOOK_SHELLS.has(child.program)) return child?.pid;
  const parent = describeProcess(child.parent);
  return parent && parent.born <= child.born ? pastShells(parent) : undefined;
}

const GetUserDefaultUILanguage = win32('kernel32', 'uint16_t GetUserDefaultUILanguage()');
const KOREAN = 0x412;

export const windows: Platform = {
  ...processes,
  originOfCaller(pid, env) {
    const origin = processes.originOfProcess(pid, env);
    if (origin.pid === undefined) return origin;
    const [oldest] = processesOnConsole(pid)
      .flatMap((id) => describeProcess(id) ?? [])
      .toSorted((a, b) => a.born - b.born);
    return { ...origin, shell: oldest && { pid: oldest.pid, born: oldest.born } };
  },
  agentBehind: (pid) => (addonLoaded() ? pastShells(describeProcess(pid)) : undefined) ?? pid,
  // Windows refuses to open a process that was started in an elevated tab.
  isAlive: (pid) => [undefined, 'EPERM'].includes(probeProcess(pid)),
  argumentsOf: (pid) => (addonLoaded() ? parametersOf(pid)?.commandLine || undefined : undefined),
  markThisProcess,
  bearsMark,
  childrenSince: () => undefined,
  findInTerminals: async (program) =>
    (addonLoaded() ? processesOf(`${program}.exe`) : []).flatMap((pid) => {
      const found = parametersOf(pid);
      if (!found) return [];
      const origin = windows.originOfCaller(
        pid,
        terminalEnv((name) => found.env[name]),
      );
      return origin.shell ? { origin, folder: found.folder, commandLine: found.commandLine } : [];
    }),
  startDetached: (...args) => (addonLoaded() ? startWithoutHandles : startByPowerShell)(...args),

  observeTerminals,
  withCurrentWindow,
  focusTerminal: (...args) => (addonLoaded() ? focusTerminal(...args).catch(focusFailed) : unix.focusTerminal(...args)),
  async ringBell(origin) {
    const pid = addonLoaded() ? consoleProcess(origin) : undefined;
    return pid !== undefined && writeToConsole(pid, '\x07');
  },
  isDetached: async () => false,

  isLocked: () => isLocked() === true,
  audience() {
    if (isPresenting()) return 'you are presenting';
    if (microphoneUsers()?.length) return 'the microphone is in use';
    return choseDoNotDisturb() ? 'Do Not Disturb is on' : undefined;
  },
  // Node's locale is the regional format, which may differ from the display language.
  prefersKorean: () => (addonLoaded() ? GetUserDefaultUILanguage() === KOREAN : localeIsKorean()),
  lacksSystemSound: (name) => attempt(() => isSoundEvent(name)) === false,
  hasWindowsSide: () => false,

  windows: {
    addonLoaded,
    consoleTitle: (pid) => (addonLoaded() ? titleUnlessLost(pid) : undefined),
    recoverTitle: async (...args) => (addonLoaded() ? recoverTitle(...args) : undefined),
    followFrontWindow,
    programsFrom: (pid) => lineage(pid).map(({ program }) => program),
    hasBetterDesktop: (pid) => addonLoaded() && sessionOf(process.pid) === 0 && pid > 0 && Boolean(sessionOf(pid)),
  },
};
