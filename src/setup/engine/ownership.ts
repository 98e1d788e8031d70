import { isAbsolute } from 'node:path';
import { isWithin } from '../../system/files.ts';
import { home } from '../../system/home.ts';
import type { Dialect } from '../../settings-files/dialect.ts';
import { samePath, type Draft } from './draft.ts';
import type { Journal } from './journal.ts';
import type { OwnValue, SettingsRecord } from './records.ts';

export const blankRecord = (owner: string, target: string, dialect: Dialect): SettingsRecord => ({
  kind: 'settings',
  owner,
  target,
  dialect,
  values: [],
  pending: [],
  entries: [],
  containers: [],
  made: [],
  untouched: [],
});

/** The values that toastbell has written, with those of an interrupted run that reached the file. */
export function writtenValues({ values, pending }: SettingsRecord, draft: Draft): OwnValue[] {
  const landed = pending.filter((value) => draft.holds(value));
  return [...values.filter((value) => !landed.some((other) => samePath(value, other))), ...landed];
}

/**
 * What is toastbell's in a file that has no record: the journal was lost, or Terminal Preview copied the stable file.
 * A path into toastbell's home gives it away. A copy also takes over the rest of its original's record.
 */
export function unrecordedValues(
  owner: string,
  candidates: readonly OwnValue[],
  draft: Draft,
  journal: Journal,
): OwnValue[] {
  const held = (values: readonly OwnValue[]): OwnValue[] => values.filter((value) => draft.holds(value));
  const namesHome = ({ value }: OwnValue): boolean => [value].flat().some(isInHome);
  const copied = journal.records
    .map((record) => (record.kind === 'settings' && record.owner === owner ? held(record.values) : []))
    .find((values) => values.some(namesHome));
  return copied ?? held(candidates.filter(namesHome)).map(({ path, value }) => ({ path, value }));
}

const isInHome = (value: unknown): boolean => typeof value === 'string' && isAbsolute(value) && isWithin(home(), value);
