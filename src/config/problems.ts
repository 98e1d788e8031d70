import { existsSync } from 'node:fs';
import { flawOf, missingPartners } from './flaws.ts';
import { isSoundFile, nearestKeys } from './input.ts';
import { meaningOf } from './meaning.ts';
import { configFile, readConfig } from './read.ts';
import { expectation } from './schema.ts';
import { type Entry, keyNamed, plainName } from './stored.ts';

/** The keys and values of the configuration file that have no effect. Throws where it cannot be used at all. */
export function configProblems({ config, entries, unusable } = readConfig()): string[] {
  if (unusable) throw unusable;
  return [...entries.flatMap((entry) => problemOf(entry) ?? []), ...missingPartners(config)];
}

function problemOf({ key: name, value: stored }: Entry): string | undefined {
  if (['$schema', 'version'].includes(plainName(name))) return undefined;
  const key = keyNamed(name);
  if (!key) return `"${name}" is not a setting (the closest is ${nearestKeys(name)[0]})`;
  const value = meaningOf(key, stored);
  const expected = expectation(key, value);
  if (expected)
    return `${key} takes ${expected}${key === 'privacy.details' ? ', and counts as false until you correct it' : ''}`;
  const flaw = flawOf(key, value);
  if (flaw) return `${key} ${flaw.cause}`;
  const isMissing = isSoundFile(key, String(value)) && !existsSync(String(value));
  return isMissing ? `${key} names a missing file, ${value}` : undefined;
}

/** All that is wrong with the file, as sentences. */
export function configWarnings(reading = readConfig(configFile(), { remember: true })): string[] {
  if (reading.unusable) return [`${reading.unusable.message} ${reading.unusable.fix}`];
  return configProblems(reading).map((problem) => `${configFile()}: ${problem}.`);
}
