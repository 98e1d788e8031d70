import { isObject } from '../jsonc/parse.ts';
import { nearestKeys } from './input.ts';
import { readStored } from './read.ts';
import { expectation, type SettingKey, settings } from './schema.ts';

/** The keys and values of the configuration file that have no effect. Throws where it cannot be read at all. */
export function configProblems(): string[] {
  const { $schema: _, version: __, ...stored } = readStored();
  return problemsIn(stored, '');
}

const problemsIn = (group: Record<string, unknown>, prefix: string): string[] =>
  Object.entries(group).flatMap(([name, value]) => {
    const key = prefix + name;
    if (!Object.hasOwn(settings, key)) {
      return isObject(value) ? problemsIn(value, `${key}.`) : `"${key}" is no setting (${nearestKeys(key)[0]} is)`;
    }
    const expected = expectation(key as SettingKey, value);
    return expected ? `${key} takes ${expected}` : [];
  });
