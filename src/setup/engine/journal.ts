import { isAbsolute } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { attempt, UserError } from '../../system/errors.ts';
import { home, homeFile } from '../../system/home.ts';
import { makeHome } from '../../system/own-home.ts';
import { valueAt } from '../../settings-files/parse.ts';
import { isSameFile } from '../../system/paths.ts';
import { fromFirstRelease, homeOfHooks, relocated } from './migration.ts';
import { readBytes, remove, writeBytes } from '../../settings-files/disk.ts';
import { journalRecord, type JournalRecord } from './records.ts';

export type { JournalRecord };

/** Format 2 adds records of TOML files. A journal of format 1 reads as it is. */
const format = 2;
const journalFile = v.object({
  format: v.picklist([1, format]),
  home: v.optional(v.string()),
  records: v.array(journalRecord),
});

/** The second copy is read where the first is damaged or gone. */
const copies = (): string[] => [homeFile('journal.json'), homeFile('journal.copy.json')];

export const openJournal = (): Journal => new Journal();

/** What the set-up has changed, oldest first. Change it only under the set-up lock. A step writes its record before it touches its target. */
export class Journal {
  #records = load();

  get records(): readonly JournalRecord[] {
    return this.#records;
  }

  find<Kind extends JournalRecord['kind']>(kind: Kind, target: string): (JournalRecord & { kind: Kind }) | undefined {
    return this.#records.find(
      (record): record is JournalRecord & { kind: Kind } => record.kind === kind && isSameTarget(record.target, target),
    );
  }

  /** Steps share the folders and keys that any of them made, so that whichever is undone last removes them. */
  hasMade(path: string): boolean {
    return this.#records.some((record) => record.made.includes(path));
  }

  put(record: JournalRecord): void {
    const records = this.#records;
    const index = records.findIndex(({ target }) => isSameTarget(target, record.target));
    this.#save(index < 0 ? [...records, record] : records.with(index, record));
  }

  drop(record: JournalRecord): void {
    if (!this.find(record.kind, record.target)) return;
    this.#save(this.#records.filter(({ target }) => !isSameTarget(target, record.target)));
  }

  #save(records: JournalRecord[]): void {
    if (records.length === 0) {
      for (const file of copies().reverse()) remove(file);
    } else {
      makeHome();
      const content = Buffer.from(`${JSON.stringify({ format, records, home: home() }, null, 2)}\n`);
      for (const file of copies()) writeBytes(file, content);
    }
    this.#records = records;
  }
}

/** A value as it comes back from a JSON file: without keys that are undefined. */
export const asStored = <T>(value: T): T => JSON.parse(JSON.stringify(value));

export const sameRecord = (one: JournalRecord | undefined, other: JournalRecord): boolean =>
  one !== undefined && isDeepStrictEqual(asStored(one), asStored(other));

export const isSameTarget = (one: string, other: string): boolean =>
  isAbsolute(one) && isAbsolute(other) ? isSameFile(one, other) : one.toLowerCase() === other.toLowerCase();

function load(): JournalRecord[] {
  const damaged: string[] = [];
  for (const file of copies()) {
    const bytes = readBytes(file);
    if (!bytes) continue;
    const content = attempt((): unknown => JSON.parse(bytes.toString()));
    if (Number(valueAt(content, ['format'])) > format) {
      throw new UserError(
        `${file} was written by a newer toastbell, so this one cannot tell what is set up.`,
        'Use the newer one: "npx toastbell@latest". To go back to this version, uninstall with the newer one first.',
      );
    }
    const parsed = v.safeParse(journalFile, content);
    if (parsed.success) {
      const records = parsed.output.records.flatMap(fromFirstRelease);
      return relocated(records, parsed.output.home ?? homeOfHooks(records));
    }
    damaged.push(file);
  }
  if (damaged.length === 0) return [];
  throw new UserError(
    `The record of what toastbell has set up is damaged: ${damaged.join(' and ')}. Nothing was changed.`,
    'Delete what is damaged and run "toastbell install", which records its files and hooks anew. ' +
      `Your settings from before toastbell are in ${homeFile('backups')}.`,
  );
}
