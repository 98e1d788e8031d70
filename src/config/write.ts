import { makeHome, readIfPresent, replaceFile } from '../files.ts';
import { setValue } from '../jsonc/edit.ts';
import { readSettings } from '../steps/settings-file.ts';
import { configFile } from './read.ts';
import type { Config } from './schema.ts';

const NEW_FILE = '{\n  "version": 1\n}\n';

/** Keeps the user's comments and layout. Throws, changing nothing, where the file cannot be read. */
export function saveSettings(changes: Partial<Config>): void {
  readSettings(configFile(), 'lenient');
  const before = readIfPresent(configFile())?.toString().trim() ? readIfPresent(configFile())!.toString() : NEW_FILE;
  const after = Object.entries(changes).reduce((text, [key, value]) => setValue(text, key.split('.'), value), before);
  if (after === before) return;
  makeHome();
  replaceFile(configFile(), after);
}
