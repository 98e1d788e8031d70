import { readFileSync } from 'node:fs';
import { parse } from 'jsonc-parser';
import { attempt } from '../errors.ts';
import { homeFile } from '../home.ts';
import { valueAt } from '../jsonc/parse.ts';
import { readSettings } from '../steps/settings-file.ts';
import { type Config, defaults, expectation, type SettingKey, settingKeys, settings } from './schema.ts';

export const configFile = (): string => homeFile('config.jsonc');

/** Throws a UserError where the file cannot be read. */
export const readStored = (): Record<string, unknown> => readSettings(configFile(), 'lenient') ?? {};

/** Settings are nested, but a key written with its dots, as VS Code's are, means the same. */
export const pathOf = (key: SettingKey, stored: unknown): string[] =>
  valueAt(stored, [key]) === undefined ? key.split('.') : [key];

/** Never throws: a value that cannot be used gives way to its default. */
export function loadConfig(): Config {
  const stored = attempt(readStored);
  if (stored) return configFrom(stored, settingKeys);
  // What can be made out of a broken file still counts, unless it could silence an alert.
  const salvaged: unknown = attempt(() => parse(readFileSync(configFile(), 'utf8')));
  return configFrom(
    salvaged,
    settingKeys.filter((key) => !settings[key].silences),
  );
}

function configFrom(stored: unknown, keys: readonly SettingKey[]): Config {
  const entries = keys.map((key) => [key, valueAt(stored, pathOf(key, stored))] as const);
  const usable = entries.filter(([key, value]) => value !== undefined && !expectation(key, value));
  return { ...defaults, ...Object.fromEntries(usable) };
}
