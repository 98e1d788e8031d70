import { readdirSync, readFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { attempt } from '../../system/errors.ts';
import type { ProcessFacts } from '../shared.ts';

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

export function childrenSince(pid: number, time: number): number[] {
  const ticks = (uptime() * 1000 - (Date.now() - time)) / TICK_MS;
  const children = readdirSync(`/proc/${pid}/task`)
    .flatMap((thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'latin1').split(' '))
    .filter(Boolean)
    .map(Number);
  return children.filter((child) => (attempt(() => describe(child))?.born ?? -Infinity) >= ticks);
}
