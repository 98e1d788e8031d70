// A Linux notification server's numbers for our notes. They pass from one notifier to the next through a file.
import { readFileSync, writeFileSync } from 'node:fs';
import { attempt } from '../errors.ts';
import { homeFile } from '../home.ts';
import { once } from '../once.ts';
import { removePath } from '../remove.ts';

const MOST_REMEMBERED = 200;
const file = (): string => homeFile('notifications.json');

export const serverIds = once(() => {
  const ids =
    attempt(() => new Map<string, number>(JSON.parse(readFileSync(file(), 'utf8')))) ?? new Map<string, number>();
  // After a crash the numbers could be stale, and then another program's.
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
