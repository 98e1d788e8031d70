import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { type Origin, TERMINAL_VARIABLES, type TerminalEnv } from './platform.ts';
import { attempt } from '../system/errors.ts';
import { isWindows } from '../system/home.ts';
import { processesOnConsole } from './windows/console.ts';
import { describeProcess, lineage } from './windows/processes.ts';
import { hasWin32 } from './windows/win32.ts';

const HOOK_SHELLS = new Set(['powershell.exe', 'pwsh.exe', 'cmd.exe', 'bash.exe', 'sh.exe']);

const LONGEST_VALUE = 200;

export function terminalEnv(read: (name: string) => string | undefined): TerminalEnv {
  const entries = TERMINAL_VARIABLES.map((name) => [name, read(name)?.slice(0, LONGEST_VALUE)] as const);
  return Object.fromEntries(entries.filter(([, value]) => value));
}

export const ownTerminalEnv = (): TerminalEnv => terminalEnv((name) => process.env[name]);

/**
 * The agent behind a hook. `pid` is the agent's own or, on Windows, that of a shell that the agent started for the hook.
 * That shell ends with the hook, so this must run while the hook still waits.
 */
export function agentBehind(pid: number): number {
  for (const ancestor of hasWin32() ? lineage(pid) : []) if (!HOOK_SHELLS.has(ancestor.program)) return ancestor.pid;
  return pid;
}

/** For the notifier and the hook alone: on Windows, the caller of this loses its console. */
export function originOfCaller(pid: number, env: TerminalEnv): Origin {
  const origin = originOfProcess(pid, env);
  if (!hasWin32() || origin.pid === undefined) return origin;
  const [oldest] = processesOnConsole(pid)
    .flatMap((id) => describeProcess(id) ?? [])
    .toSorted((a, b) => a.born - b.born);
  return { ...origin, shell: oldest && { pid: oldest.pid, born: oldest.born } };
}

export function originOfProcess(pid: number, env: TerminalEnv): Origin {
  const found = Number.isSafeInteger(pid) && pid > 0 ? attempt(() => describe(pid)) : undefined;
  return found ? { env, pid, ...found } : { env };
}

type Description = Pick<Origin, 'born' | 'tty'>;

function describe(pid: number): Description | undefined {
  if (!isWindows) return process.platform === 'linux' ? fromProc(pid) : fromPs(pid);
  const found = hasWin32() ? describeProcess(pid) : undefined;
  return found && { born: found.born };
}

const PTS_MAJOR = 136;
const CONSOLE_MAJOR = 4;

function fromProc(pid: number): Description | undefined {
  const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
  // The fields after the program's name, which may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (fields[0] === 'Z') return undefined;
  const device = Number(fields[4]);
  const [major, minor] = [(device >> 8) & 0xfff, (device & 0xff) | ((device >> 12) & 0xfff00)];
  const tty = major === PTS_MAJOR ? `/dev/pts/${minor}` : major === CONSOLE_MAJOR ? `/dev/tty${minor}` : undefined;
  return { born: Number(fields[19]), tty };
}

const ps = (columns: string, pid: number): string =>
  execFileSync('/bin/ps', ['-o', columns, '-p', `${pid}`], {
    encoding: 'utf8',
    env: { LC_ALL: 'C' },
    timeout: 500,
  }).trim();

function fromPs(pid: number): Description {
  const [tty = '?', ...started] = ps('tty=,lstart=', pid).split(/\s+/);
  return { born: Date.parse(started.join(' ')), tty: tty.startsWith('?') ? undefined : `/dev/${tty}` };
}

/** A process's command line, on macOS and Linux. */
export const argumentsOf = (pid: number): string | undefined =>
  attempt(() =>
    process.platform === 'linux'
      ? readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ')
      : ps('args=', pid),
  ) || undefined;

/** False too where the process was never known. */
export const isRunning = ({ pid, born }: Pick<Origin, 'pid' | 'born'>): boolean =>
  pid !== undefined && originOfProcess(pid, {}).born === born;

/** A living process through which to reach that console. The shell outlasts an agent that a script has run. */
export const consoleProcess = (origin: Origin): number | undefined =>
  [origin, origin.shell].find((one) => one && isRunning(one))?.pid;
