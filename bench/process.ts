// Costs of a running process, read from Linux's /proc. Under Wine that is the Linux process behind the Windows one.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '../src/system/errors.ts';

const MS_PER_TICK = 10;
export const WATCH_MS = 20_000;

const procFile = (pid: number | string, name: string): string => readFileSync(`/proc/${pid}/${name}`, 'utf8');

export function findProcess(folder: string, argument: string): number {
  const found = readdirSync('/proc').filter((pid) =>
    attempt(() => readlinkSync(`/proc/${pid}/cwd`) === folder && procFile(pid, 'cmdline').includes(argument)),
  );
  assert.equal(found.length, 1, `Expected one process with "${argument}" in ${folder}.`);
  return Number(found[0]);
}

const statusMb = (pid: number, field: string): number =>
  parseInt(procFile(pid, 'status').split(`${field}:`)[1]!) / 1024;
export const residentMb = (pid: number): number => statusMb(pid, 'VmRSS');
export const peakMb = (pid: number): number => statusMb(pid, 'VmHWM');

/** Its own time and its children's. */
export const cpuMs = (pid: number): number =>
  procFile(pid, 'stat')
    .split(') ')[1]!
    .split(' ')
    .slice(11, 15)
    .reduce((sum, ticks) => sum + Number(ticks) * MS_PER_TICK, 0);

/** As a percentage of one core. */
export async function cpuPercent(pid: number): Promise<number> {
  const before = cpuMs(pid);
  await sleep(WATCH_MS);
  return ((cpuMs(pid) - before) * 100) / WATCH_MS;
}
