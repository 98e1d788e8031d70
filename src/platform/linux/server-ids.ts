// The numbers that a Linux notification server gave our notifications. A file passes them on to the next notifier.
import { readFileSync, statSync } from 'node:fs';
import { uptime } from 'node:os';
import { attempt } from '../../system/errors.ts';
import { homeFile } from '../../system/home.ts';
import { once } from '../../system/once.ts';
import { writePrivateFile } from '../../system/private-file.ts';
import { removePath } from '../../system/remove.ts';
import { ownTerminalEnv } from '../variables.ts';
import { busSockets } from './bus-address.ts';

const MOST_REMEMBERED = 200;
const file = (): string => homeFile('notifications.json');

export interface Posted {
  readonly socket: string;
  /** Absent where 0.1.0 sent it. */
  readonly server?: string;
  readonly number: number;
  readonly stays: boolean;
  readonly at: number;
}

/** After a restart of the computer, the numbers could be another program's. */
const thisBoot = once(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim());

/** 0.1.0 kept only the numbers, and sent everything to its own desktop. */
function fromFirstRelease(numbers: [string, number][]): object {
  const [socket] = busSockets(ownTerminalEnv());
  return {
    boot: statSync(file()).mtimeMs > Date.now() - uptime() * 1000 && thisBoot(),
    posted: numbers.map(([id, number]) => [id, { socket, number, stays: false, at: 0 }]),
  };
}

function load(): Map<string, Posted> {
  const stored = JSON.parse(readFileSync(file(), 'utf8'));
  const { boot, posted: entries } = Array.isArray(stored) ? fromFirstRelease(stored) : stored;
  return new Map(boot === thisBoot() ? (entries as [string, Posted][]).filter(([, one]) => one.socket) : []);
}

export const posted = once(() => attempt(load) ?? new Map<string, Posted>());

/** Saves at once, as the notifier may be killed. With nothing given, the notification is forgotten. */
export function remember(id: string, shown?: Posted): void {
  const all = posted();
  all.delete(id);
  if (shown) all.set(id, shown);
  // One that stays would stay for ever.
  const oldest = [...all].find(([, { stays }]) => !stays);
  if (oldest && all.size > MOST_REMEMBERED) all.delete(oldest[0]);
  attempt(() =>
    all.size ? writePrivateFile(file(), JSON.stringify({ boot: thisBoot(), posted: [...all] })) : removePath(file()),
  );
}
