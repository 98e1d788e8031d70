import { existsSync } from 'node:fs';
import { isSoundFile, nearestKeys } from './input.ts';
import { readStored } from './read.ts';
import { expectation, type SettingKey, settings } from './schema.ts';
import { entriesIn } from './stored.ts';

/** The keys and values of the configuration file that have no effect. Throws where it cannot be read at all. */
export function configProblems(): string[] {
  const { $schema: _, version: __, ...stored } = readStored();
  return entriesIn(stored).flatMap(({ key, value }) => {
    if (!Object.hasOwn(settings, key)) return `"${key}" is no setting (${nearestKeys(key)[0]} is)`;
    const expected = expectation(key as SettingKey, value);
    if (expected) return `${key} takes ${expected}`;
    return isSoundFile(key, String(value)) && !existsSync(String(value)) ? `${key} names a missing file, ${value}` : [];
  });
}
