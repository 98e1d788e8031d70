// Settings as a person types them. Each refusal says what would be right.
import { resolve } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { attempt, UsageError } from '../system/errors.ts';
import { readIfPresent } from '../system/files.ts';
import { type Flaw, flawOf } from './flaws.ts';
import { fromHere, meaningOf } from './meaning.ts';
import { type Config, expectation, type SettingKey, settingKeys, settings } from './schema.ts';
import { keyNamed } from './stored.ts';
import { expandHome } from '../system/paths.ts';

/** By its `kind`, the page says the same in its own words. */
export class RefusedValue extends UsageError {
  readonly kind: Flaw['kind'] | 'form' | 'noFile' | 'notWav';

  constructor(kind: RefusedValue['kind'], message: string, fix?: string) {
    super(message, fix);
    this.kind = kind;
  }
}

export function parseKey(typed: string): SettingKey {
  const key = keyNamed(typed);
  if (key) return key;
  throw new UsageError(`There is no setting "${typed}".`, `The closest names are ${nearestKeys(typed).join(', ')}.`);
}

export function nearestKeys(typed: string): SettingKey[] {
  const word = typed.toLowerCase();
  const gap = (key: string): number => (key.toLowerCase().includes(word) ? 0 : distance(word, key.toLowerCase()));
  return settingKeys.toSorted((a, b) => gap(a) - gap(b)).slice(0, 3);
}

export function parseSetting(key: SettingKey, typed: string): Partial<Config> {
  const value = meaningOf(key, typed);
  const expected = expectation(key, value);
  if (expected)
    throw new RefusedValue(
      'form',
      `${settings[key].isSecret ? 'That' : `"${typed}"`} is not a valid value for ${key}.`,
      `It takes ${expected}.`,
    );
  const flaw = flawOf(key, value);
  if (flaw) throw new RefusedValue(flaw.kind, `${key} ${flaw.cause}.`);
  if (Array.isArray(value)) return { [key]: value.map(fromHere) };
  return { [key]: isSoundFile(key, String(value)) ? checkedSound(resolve(expandHome(String(value)))) : value };
}

export const isSoundFile = (key: string, value: string): boolean => /sound/i.test(key) && /\.wav$/i.test(value);

/** Windows Terminal falls silent on a sound that is missing, or not what its name says. */
function checkedSound(file: string): string {
  const bytes = attempt(() => readIfPresent(file));
  if (!bytes) throw new RefusedValue('noFile', `There is no file ${file}.`);
  if (bytes.toString('latin1', 8, 12) === 'WAVE') return file;
  throw new RefusedValue('notWav', `${file} is not a WAV sound.`, 'Convert it to PCM .wav.');
}
