import assert from 'node:assert/strict';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '../../src/errors.ts';
import { approval } from '../events.ts';
import { table, verdict } from '../report.ts';
import type { User } from './user.ts';

const TARGET_MB = 15;
const EVENTS = 20;
/** V8 tidies its heap about 8 s after a process falls idle. */
const SETTLE_MS = 20_000;
const WATCH_MS = 10_000;
const MS_PER_TICK = 10;

export async function idleCost(user: User): Promise<string> {
  const { windows, terminal } = user;
  const home = windows.toastbellHome;
  await terminal.runOnConsole(`${home}\\bin\\node.exe`, ['-e', 'setInterval(() => {}, 1e9)'], { cwd: home });
  await user.startSession();
  for (let sent = 0; sent < EVENTS; sent++) await user.timeToToast(approval(windows.project));
  await sleep(SETTLE_MS);

  const [bare, notifier] = [
    findProcess(windows.toHost(home), 'setInterval'),
    findProcess(windows.toHost(home), 'notifier.cjs'),
  ];
  const before = cpuMs(notifier);
  await sleep(WATCH_MS);
  const used = cpuMs(notifier) - before;
  const extra = residentMb(notifier) - residentMb(bare);
  const rows = [
    ['Resident memory of a bare node.exe', `${residentMb(bare).toFixed(1)} MB`, '', ''],
    ["The notifier's, above that", `${extra.toFixed(1)} MB`, ...verdict(extra, TARGET_MB, ' MB')],
    [`Its CPU time in ${WATCH_MS / 1000} s, in steps of ${MS_PER_TICK} ms`, `${used} ms`, ...verdict(used, 0, ' ms')],
  ];
  // A notifier that hangs would also be idle.
  await user.timeToToast(approval(windows.project));
  return table(`The idle notifier, after ${EVENTS} events`, ['Measure', 'Value', 'Target', 'Result'], rows);
}

const procFile = (pid: string, name: string): string => readFileSync(`/proc/${pid}/${name}`, 'utf8');

/** The Linux process behind a Windows one, as Wine cannot tell another process's CPU time. */
function findProcess(folder: string, argument: string): string {
  const found = readdirSync('/proc').filter((pid) =>
    attempt(() => readlinkSync(`/proc/${pid}/cwd`) === folder && procFile(pid, 'cmdline').includes(argument)),
  );
  assert.equal(found.length, 1, `Expected one process with "${argument}" in ${folder}.`);
  return found[0]!;
}

const residentMb = (pid: string): number => Number(/VmRSS:\s*(\d+)/.exec(procFile(pid, 'status'))![1]) / 1024;

function cpuMs(pid: string): number {
  const [user, system] = procFile(pid, 'stat').split(') ')[1]!.split(' ').slice(11, 13);
  return (Number(user) + Number(system)) * MS_PER_TICK;
}
