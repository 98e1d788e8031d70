// Settings as a person types them. Each refusal says what would be right.
import { resolve } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { attempt, UsageError } from '../errors.ts';
import { readIfPresent } from '../files.ts';
import { type Config, expectation, type SettingKey, settingKeys, settings } from './schema.ts';
import { expandHome } from './stored.ts';

export function parseKey(typed: string): SettingKey {
  const key = settingKeys.find((known) => known.toLowerCase() === typed.toLowerCase());
  if (key) return key;
  throw new UsageError(`There is no setting "${typed}".`, `The nearest are ${nearestKeys(typed).join(', ')}.`);
}

export function nearestKeys(typed: string): SettingKey[] {
  const word = typed.toLowerCase();
  const gap = (key: string): number => (key.toLowerCase().includes(word) ? 0 : distance(word, key.toLowerCase()));
  return settingKeys.toSorted((a, b) => gap(a) - gap(b)).slice(0, 3);
}

export function parseSetting(key: SettingKey, typed: string): Partial<Config> {
  const value = typedValue(settings[key].fallback, typed);
  const expected = expectation(key, value);
  if (expected)
    throw new UsageError(
      `${settings[key].isSecret ? 'That' : `"${typed}"`} is not a value of ${key}.`,
      `It takes ${expected}.`,
    );
  return { [key]: isSoundFile(key, typed) ? checkedSound(resolve(expandHome(typed))) : value };
}

export const isSoundFile = (key: string, value: string): boolean => /sound/i.test(key) && /\.wav$/i.test(value);

/** The notifier cannot know where "." was typed. */
const fromHere = (item: string): string => (/^\.\.?(?:[\\/]|$)/.test(item) ? resolve(item) : item);

const SWITCH: Readonly<Record<string, boolean>> = {
  true: true,
  on: true,
  yes: true,
  false: false,
  off: false,
  no: false,
};

function typedValue(fallback: unknown, typed: string): unknown {
  if (typeof fallback === 'boolean') return SWITCH[typed.toLowerCase()] ?? typed;
  if (typeof fallback === 'number') return typed.trim() ? Number(typed) : typed;
  if (!Array.isArray(fallback)) return typed;
  // As `config list` prints it, or with commas.
  if (typed.startsWith('[')) return attempt(() => JSON.parse(typed)) ?? typed;
  return typed.split(',').flatMap((item) => fromHere(item.trim()) || []);
}

/** Windows Terminal falls silent on a sound that is missing, or not what its name says. */
function checkedSound(file: string): string {
  const bytes = attempt(() => readIfPresent(file));
  if (!bytes) throw new UsageError(`There is no file ${file}.`);
  if (bytes.toString('latin1', 8, 12) === 'WAVE') return file;
  throw new UsageError(`${file} is not a WAV sound.`, 'Convert it to PCM .wav.');
}
