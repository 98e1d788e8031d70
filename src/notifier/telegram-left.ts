// Remembers which Telegram messages have buttons, so that the next notifier can remove those of one that was killed.
import { readFileSync, unlinkSync } from 'node:fs';
import { loadConfig } from '../config/read.ts';
import { attempt } from '../system/errors.ts';
import { homeFile } from '../system/home.ts';
import { writePrivateFile } from '../system/private-file.ts';

const file = (): string => homeFile('telegram.json');

export const rememberMessages = (ids: readonly number[]): void =>
  attempt(() => (ids.length ? writePrivateFile(file(), JSON.stringify(ids)) : unlinkSync(file())));

export async function removeLeftButtons(): Promise<void> {
  const ids = attempt((): unknown => JSON.parse(readFileSync(file(), 'utf8')));
  if (!Array.isArray(ids)) return;
  rememberMessages([]);
  const config = loadConfig();
  if (!config['push.telegram.token']) return;
  const { removeButtons } = await import('./telegram-answers.ts');
  await Promise.all(ids.map((id) => removeButtons(config, Number(id))));
}
