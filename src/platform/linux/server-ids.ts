// The numbers that a Linux notification server gave our notifications. A file passes them on to the next notifier.
import { readFileSync } from 'node:fs';
import { attempt } from '../../system/errors.ts';
import { homeFile } from '../../system/home.ts';
import { once } from '../../system/once.ts';
import { writePrivateFile } from '../../system/private-file.ts';
import { removePath } from '../../system/remove.ts';

const MOST_REMEMBERED = 200;
const file = (): string => homeFile('notifications.json');

/** After a restart of the computer, the numbers could be another program's. */
const thisBoot = once(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim());

function load(): Map<string, number> {
  const { boot, ids } = JSON.parse(readFileSync(file(), 'utf8'));
  return new Map(boot === thisBoot() ? ids : []);
}

export const serverIds = once(() => attempt(load) ?? new Map<string, number>());

/** Saves at once, as the notifier may be killed. With no number, the notification is forgotten. */
export function remember(id: string, serverId = 0): void {
  const ids = serverIds();
  ids.delete(id);
  if (serverId > 0) ids.set(id, serverId);
  const [oldest] = ids.keys();
  if (ids.size > MOST_REMEMBERED) ids.delete(oldest!);
  attempt(() =>
    ids.size ? writePrivateFile(file(), JSON.stringify({ boot: thisBoot(), ids: [...ids] })) : removePath(file()),
  );
}
