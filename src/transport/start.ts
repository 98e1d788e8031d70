import { spawn, spawnSync } from 'node:child_process';
import { linkSync, readFileSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import { attempt, codeOf } from '../system/errors.ts';
import { home, homeFile, isWindows } from '../system/home.ts';
import { makeHome, requireOwnHome } from '../system/own-home.ts';
import { runtimeToStart } from '../system/runtime.ts';
import { originOfProcess } from '../platform/origin.ts';
import { startWithoutHandles } from '../platform/windows/processes.ts';
import { windowsPowerShell } from '../platform/windows/shells.ts';
import { hasWin32 } from '../platform/windows/win32.ts';
import { LONGEST_START_MS } from './protocol.ts';

const START_LOCK = 'starting';
/** A cold Windows PowerShell takes seconds, and one that is ended starts nothing. Agents allow a hook 10 s. */
const LONGEST_POWERSHELL_MS = 8000;

/** All that the notifier gets of the environment, so that it holds none of an agent's keys. */
const INHERITED = new RegExp(
  `^(${[
    'PATH|PATHEXT|HOME|USER|LANG|LANGUAGE|LC_\\w+|TZ|TMPDIR|TEMP|TMP|XDG_\\w+',
    'DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|DBUS_SESSION_BUS_ADDRESS|PULSE_SERVER|WSL_DISTRO_NAME',
    'SystemRoot|SystemDrive|windir|ComSpec|USERPROFILE|USERNAME|LOCALAPPDATA|APPDATA|ProgramData|ProgramFiles|SCOOP',
    '(HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|TOASTBELL_TRACE',
    '\\w+_(HOME|CONFIG_DIR|(SETTINGS|DEFAULTS|FOLDERS)_PATH)',
  ].join('|')})$`,
  'i',
);

/** Starts the notifier, unless one is starting already. It does not wait. */
export function startNotifier(extraEnv: NodeJS.ProcessEnv = {}): void {
  requireOwnHome();
  if (!takeLock()) return;
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  const pid = launch({ ...Object.fromEntries(inherited), ...extraEnv, TOASTBELL_HOME: home() });
  // "r+" fails, as it should, where the notifier has been quick enough to release the lock.
  attempt(() => writeFileSync(homeFile(START_LOCK), String(pid ?? '').padEnd(10), { flag: 'r+' }));
}

export const releaseStartLock = (): void => attempt(() => unlinkSync(homeFile(START_LOCK)));

export function isStarting(): boolean {
  const lock = homeFile(START_LOCK);
  const isHeld = (): boolean => {
    const pid = Number(readFileSync(lock, 'utf8'));
    return Math.abs(Date.now() - statSync(lock).mtimeMs) < LONGEST_START_MS && pid > 0 && isAlive(pid);
  };
  return attempt(isHeld) ?? false;
}

export function isAlive(pid: number): boolean {
  // AgentEvent 0 also reaches a process that has ended but was never waited for, as in a container with no init.
  if (process.platform === 'linux') return originOfProcess(pid, {}).pid !== undefined;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    // Windows refuses to open a notifier that was started in an elevated tab.
    return isWindows && codeOf(error) === 'EPERM';
  }
}

function takeLock(isRetry = false): boolean {
  const draft = homeFile(`${START_LOCK}.${process.pid}`);
  try {
    makeHome();
    // Linked into place, so that nobody sees it empty.
    writeFileSync(draft, String(process.pid));
    linkSync(draft, homeFile(START_LOCK));
    return true;
  } catch (error) {
    // On a full disk there can be no lock, and two notifiers are better than none.
    if (codeOf(error) !== 'EEXIST') return true;
    if (isRetry || isStarting()) return false;
    releaseStartLock();
    return takeLock(true);
  } finally {
    attempt(() => unlinkSync(draft));
  }
}

function launch(env: NodeJS.ProcessEnv): number | undefined {
  const { node, script } = runtimeToStart('notifier.cjs');
  if (hasWin32()) return startWithoutHandles(node, script, home(), env);
  if (!isWindows) {
    const child = spawn(node, [script], { cwd: home(), env, detached: true, stdio: 'ignore' });
    child.unref();
    return child.pid;
  }
  // Start-Process goes through the shell, which hands on no handles either.
  const start = '(Start-Process $env:TOASTBELL_NODE $env:TOASTBELL_SCRIPT -WindowStyle Hidden -PassThru).Id';
  const { stdout } = spawnSync(windowsPowerShell(), ['-NoProfile', '-NonInteractive', '-Command', start], {
    cwd: home(),
    env: { ...env, TOASTBELL_NODE: node, TOASTBELL_SCRIPT: `"${script}"` },
    windowsHide: true,
    timeout: LONGEST_POWERSHELL_MS,
  });
  return Number(stdout) || undefined;
}
