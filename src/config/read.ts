import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { attempt } from '../errors.ts';
import { home } from '../home.ts';
import { readSettings } from '../steps/settings-file.ts';
import { type Config, defaults, expectation, type SettingKey, settingKeys, settings } from './schema.ts';
import { entriesIn, expandHome } from './stored.ts';

export const configFile = (folder = home()): string => join(folder, 'config.jsonc');

/** Throws a UserError where the file cannot be read. */
export const readStored = (file = configFile()): Record<string, unknown> => readSettings(file, 'lenient') ?? {};

/** Never throws: a value that cannot be used gives way to its default. */
export function loadConfig(file = configFile()): Config {
  const stored = attempt(() => readStored(file));
  if (stored) return configFrom(stored, settingKeys);
  // What can be made out of a broken file still counts, unless it could silence an alert.
  const salvaged: unknown = attempt(() => parse(readFileSync(file, 'utf8')));
  return configFrom(
    salvaged,
    settingKeys.filter((key) => !settings[key].silences),
  );
}

function configFrom(stored: unknown, keys: readonly SettingKey[]): Config {
  const values = new Map(entriesIn(stored).map(({ key, value }) => [key, value]));
  const usable = keys.filter((key) => values.has(key) && !expectation(key, values.get(key)));
  const config = { ...defaults, ...Object.fromEntries(usable.map((key) => [key, values.get(key)])) };
  return { ...config, 'quiet.projects': config['quiet.projects'].map(expandHome) };
}
