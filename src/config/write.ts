import { chmodSync, readFileSync } from 'node:fs';
import { UserError } from '../errors.ts';
import { replaceFile } from '../files.ts';
import { homeFile, makeHome } from '../home.ts';
import { removeValue, setValue } from '../jsonc/edit.ts';
import { packageFile } from '../package.ts';
import { readSettingsText, writeSettingsText } from '../steps/settings-file.ts';
import { configFile, readStored } from './read.ts';
import { CONFIG_FORMAT, type SettingKey } from './schema.ts';
import { entriesIn } from './stored.ts';

const SCHEMA_FILE = 'config.schema.json';
const NEW_FILE = `{\n  "$schema": "./${SCHEMA_FILE}",\n  "version": ${CONFIG_FORMAT}\n}\n`;

/** Undefined removes a setting. */
export type Changes = Partial<Record<SettingKey, unknown>>;

/** Keeps the user's comments and layout. Throws, changing nothing, where the file cannot be read. */
export function saveSettings(changes: Changes): void {
  const entries = entriesIn(readStored());
  const existing = readSettingsText(configFile());
  const before = existing?.trim() ? existing : NEW_FILE;
  let text = before;
  for (const [key, value] of Object.entries(changes)) {
    const paths = entries.filter((entry) => entry.key === key).map(({ path }) => path);
    const obstacle = entries.find((entry) => entry.value !== null && key.startsWith(`${entry.key}.`));
    if (value === undefined) text = paths.reduce(removeValue, text);
    else if (paths.length || !obstacle) text = setValue(text, paths.at(-1) ?? key.split('.'), value);
    else
      throw new UserError(
        `${configFile()}: "${obstacle.key}" is no setting, and stands where ${key} goes.`,
        'Remove it.',
      );
  }
  if (text === before) return;
  makeHome();
  replaceFile(homeFile(SCHEMA_FILE), readFileSync(packageFile('dist', SCHEMA_FILE)), { durable: false });
  writeSettingsText(configFile(), text);
  // It may hold push addresses, and TOASTBELL_HOME may be a folder that others can read.
  if (existing === undefined) chmodSync(configFile(), 0o600);
}
