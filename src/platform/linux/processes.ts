import { uptime } from 'node:os';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { attempt } from '../../system/errors.ts';
import type { NamedProcess, ProcessFacts } from '../shared.ts';
import { terminalEnv } from '../variables.ts';

const PTS_MAJOR = 136;
const CONSOLE_MAJOR = 4;
const TICK_MS = 10;

export function describe(pid: number): ProcessFacts | undefined {
  const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
  // The fields after the program's name, which may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (fields[0] === 'Z') return undefined;
  const device = Number(fields[4]);
  const [major, minor] = [(device >> 8) & 0xfff, (device & 0xff) | ((device >> 12) & 0xfff00)];
  const tty = major === PTS_MAJOR ? `/dev/pts/${minor}` : major === CONSOLE_MAJOR ? `/dev/tty${minor}` : undefined;
  return { born: Number(fields[19]), tty, parent: Number(fields[1]) };
}

export const commandLine = (pid: number): string => readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');

export const nameOf = (pid: number): string => readFileSync(`/proc/${pid}/comm`, 'utf8').slice(0, -1);

/** As it was when the process started. */
export function environmentOf(pid: number): NodeJS.ProcessEnv {
  const variables = readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0');
  return Object.fromEntries(variables.map((variable) => variable.split(/=(.*)/s)));
}

export const childrenOf = (pid: number): number[] =>
  readdirSync(`/proc/${pid}/task`)
    .flatMap((thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'latin1').split(' '))
    .filter(Boolean)
    .map(Number);

export function childrenSince(pid: number, time: number): number[] {
  const ticks = (uptime() * 1000 - (Date.now() - time)) / TICK_MS;
  return childrenOf(pid).filter((child) => (attempt(() => describe(child))?.born ?? -Infinity) >= ticks);
}

/** Another user's process cannot be read, and is left out. */
export async function findByName(name: string): Promise<NamedProcess[]> {
  const read = (pid: number): NamedProcess | undefined => {
    if (nameOf(pid) !== name) return undefined;
    const variables = environmentOf(pid);
    const env = terminalEnv((key) => variables[key]);
    return { pid, env, folder: readlinkSync(`/proc/${pid}/cwd`) };
  };
  const pids = readdirSync('/proc').map(Number).filter(Boolean);
  return pids.flatMap((pid) => attempt(() => read(pid)) ?? []);
}
