import { attempt } from '../errors.ts';
import { homeFile } from '../home.ts';
import { valueAt } from '../jsonc/parse.ts';
import { readSettings } from '../steps/settings-file.ts';
import { type Config, defaults, expectation, settingKeys } from './schema.ts';

export const configFile = (): string => homeFile('config.jsonc');

/** Never throws: what cannot be used is replaced by its default. */
export function loadConfig(): Config {
  const stored = attempt(() => readSettings(configFile(), 'lenient')) ?? {};
  const entries = settingKeys.map((key) => [key, valueAt(stored, key.split('.'))] as const);
  return { ...defaults, ...Object.fromEntries(entries.filter(([key, value]) => !expectation(key, value))) };
}
