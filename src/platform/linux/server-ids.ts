// A Linux notification server's numbers for our notes. They pass from one notifier to the next through a file.
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { attempt } from '../../system/errors.ts';
import { homeFile } from '../../system/home.ts';
import { once } from '../../system/once.ts';
import { removePath } from '../../system/remove.ts';

const MOST_REMEMBERED = 200;
const file = (): string => homeFile('notifications.json');

export const serverIds = once(() => {
  // After a restart of the computer, or a crash of the notifier, the numbers could be another program's.
  const isOfThisBoot = (): boolean => statSync(file()).mtimeMs > Date.now() - uptime() * 1000;
  const ids =
    attempt(() => new Map<string, number>(isOfThisBoot() ? JSON.parse(readFileSync(file(), 'utf8')) : [])) ??
    new Map<string, number>();
  attempt(() => removePath(file()));
  process.on('exit', () => ids.size && attempt(() => writeFileSync(file(), JSON.stringify([...ids]))));
  return ids;
});

export function remember(id: string, printed: string): void {
  const ids = serverIds();
  ids.delete(id);
  if (Number(printed) > 0) ids.set(id, Number(printed));
  const [oldest] = ids.keys();
  if (ids.size > MOST_REMEMBERED) ids.delete(oldest!);
}
