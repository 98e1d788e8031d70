import { isDeepStrictEqual } from 'node:util';
import { maskSecrets } from '../message/secrets.ts';
import { MASK } from '../message/secrets/values.ts';
import { configWarnings } from './problems.ts';
import { configFile, loadConfig, readConfig } from './read.ts';
import { type Config, type SettingKey, settingKeys, settings } from './schema.ts';

export interface ListedSetting {
  readonly key: SettingKey;
  readonly value: unknown;
  readonly isDefault: boolean;
  readonly help: string;
}

/** For showing to a person, who must hear of a broken file rather than see defaults. */
export function checkedConfig(warn: (problem: string) => void): Config {
  const reading = readConfig(configFile(), { remember: true });
  if (reading.unusable) throw reading.unusable;
  for (const warning of configWarnings(reading)) warn(warning);
  return loadConfig();
}

export function listSettings(warn: (problem: string) => void): ListedSetting[] {
  const config = checkedConfig(warn);
  return settingKeys.map((key) => {
    const { fallback, help, isSecret } = settings[key];
    const value =
      isSecret && config[key] ? MASK : typeof config[key] === 'string' ? maskSecrets(config[key]) : config[key];
    return { key, value, isDefault: isDeepStrictEqual(config[key], fallback), help };
  });
}
