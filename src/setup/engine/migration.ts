// Brings a journal's records up to date: those that 0.1.0 wrote, and those of a home that has moved.
import { attempt } from '../../system/errors.ts';
import { homesBelow } from './hook-homes.ts';
import { isThisHome } from './hooks.ts';
import { blankRecord } from './ownership.ts';
import type { JournalRecord } from './records.ts';
import { relocationFrom } from './relocation.ts';
import { readSettings } from '../../settings-files/settings-file.ts';

const HOOKS_FILE = /[\\/]hooks[\\/](hooks|toastbell)\.json$/;

/** 0.1.0 took some files of hooks for wholly its own, and Antigravity's hook for a value. */
export function fromFirstRelease(record: JournalRecord): JournalRecord[] {
  if (record.kind === 'settings' && record.owner === 'antigravity' && record.values.length > 0) {
    const containers = [{ path: ['toastbell'] }, { path: ['toastbell', 'Stop'] }];
    return [{ ...record, values: [], containers, entries: [{ path: ['toastbell', 'Stop'], item: null }] }];
  }
  const file = record.kind === 'files' && record.files.find((name) => HOOKS_FILE.test(name));
  if (!file) return [record];
  const others = record.files.filter((name) => name !== file);
  const hooks = { ...blankRecord(record.owner, file, 'strict'), made: record.made, created: file };
  return others.length ? [{ ...record, files: others }, hooks] : [hooks];
}

/** 0.1.0 did not record its home, but its hooks name it. */
export function homeOfHooks(records: readonly JournalRecord[]): string | undefined {
  const homes = records.flatMap((record) =>
    record.kind === 'settings' ? homesBelow(attempt(() => readSettings(record.target, record.dialect))) : [],
  );
  return homes.find((name) => isThisHome(name)) ?? homes[0];
}

/** A copy keeps the records of the files that were copied with it, and leaves the others to the original. */
export function relocated(records: JournalRecord[], formerHome: string | undefined): JournalRecord[] {
  const { moved, isOriginals } = relocationFrom(formerHome) ?? {};
  if (!moved || !isOriginals) return records;
  return records
    .filter(({ target }) => !isOriginals(target))
    .map((record) => {
      if (record.kind === 'registry') return record;
      const paths = { target: moved(record.target), made: record.made.map(moved) };
      if (record.kind === 'toml') return { ...record, ...paths };
      if (record.kind === 'files') return { ...record, ...paths, files: record.files.map(moved) };
      return { ...record, ...paths, created: record.created && moved(record.created), home: record.home ?? formerHome };
    });
}
