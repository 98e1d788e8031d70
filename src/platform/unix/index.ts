import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { attempt } from '../../system/errors.ts';
import * as linux from '../linux/processes.ts';
import * as macos from '../macos/processes.ts';
import { isWsl } from '../os.ts';
import type { Platform } from '../platform.ts';
import { focusFailed, localeIsKorean, probeProcess, processTable } from '../shared.ts';
import { isDetached } from '../tmux/observe.ts';
import { focusTerminal } from './focus.ts';
import { observeTerminals } from './observe.ts';
import { withUsualFolders } from './search-path.ts';
import { systemSoundFile } from './sound.ts';
import { writeToDevice } from './terminal.ts';

const hasProc = process.platform === 'linux';
const { observeProcess, ...processes } = processTable(hasProc ? linux.describe : macos.describe);

export const unix: Platform = {
  ...processes,
  originOfCaller: processes.originOfProcess,
  agentBehind: (pid) => pid,
  // Signal 0 also reaches a process that has ended but was never waited for, as in a container with no init.
  isAlive: (pid) => (hasProc ? processes.originOfProcess(pid, {}).pid !== undefined : !probeProcess(pid)),
  argumentsOf: (pid) => attempt(() => (hasProc ? linux.commandLine(pid) : macos.commandLine(pid))) || undefined,
  markThisProcess: (mark) => void (process.title = `toastbell ${mark}`),
  bearsMark: (pid, mark) => unix.argumentsOf(pid)?.startsWith(`toastbell ${mark}`) === true,
  childrenSince: (pid, time) => attempt(() => (hasProc ? linux : macos).childrenSince(pid, time)),
  async findInTerminals(program) {
    const found = await (hasProc ? linux.findByName : macos.findByName)(program);
    return found
      .map(({ pid, env, folder }) => ({
        origin: processes.originOfProcess(pid, env),
        folder,
        commandLine: unix.argumentsOf(pid) ?? '',
      }))
      .filter(({ origin }) => origin.tty);
  },
  startDetached(node, script, cwd, env) {
    const child = spawn(node, [script], {
      cwd,
      env: { ...env, PATH: withUsualFolders(env.PATH) },
      detached: true,
      stdio: 'ignore',
    });
    child.unref();
    return child.pid;
  },

  observeTerminals: (wanted) => observeTerminals(wanted, observeProcess),
  withCurrentWindow: (origin) => origin,
  focusTerminal: (origin) =>
    unix
      .observeTerminals([origin], [])
      .then((observe) => focusTerminal(origin, observe(origin)))
      .catch(focusFailed),
  ringBell: async ({ tty }) => tty !== undefined && writeToDevice(tty, '\x07').catch(() => false),
  isDetached,

  isLocked: () => false,
  audience: () => undefined,
  prefersKorean: localeIsKorean,
  // WSL's sounds are played by Windows, whose list it cannot see.
  lacksSystemSound: (name) => !isWsl() && !existsSync(systemSoundFile(name)),
  hasWindowsSide: isWsl,
};
