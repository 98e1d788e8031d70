import { resolve } from 'node:path';
import { attempt, UsageError } from '../errors.ts';
import { readIfPresent } from '../files.ts';
import { type Config, expectation, type SettingKey } from './schema.ts';

/** A setting as a person types it. Throws a UsageError that says what would be right. */
export function parseSetting(key: SettingKey, typed: string): Partial<Config> {
  const expected = expectation(key, typed);
  if (expected) throw new UsageError(`"${typed}" is not a value of ${key}.`, `It takes ${expected}.`);
  return { [key]: /\.wav$/i.test(typed) ? checkedSound(resolve(typed)) : typed };
}

/** Windows Terminal falls silent on a sound that is missing, or not what its name says. */
function checkedSound(file: string): string {
  const bytes = attempt(() => readIfPresent(file));
  if (!bytes) throw new UsageError(`There is no file ${file}.`);
  if (bytes.toString('latin1', 8, 12) !== 'WAVE')
    throw new UsageError(`${file} is not a WAV sound.`, 'Convert it to PCM .wav.');
  return file;
}
