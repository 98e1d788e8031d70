import { isUtf8 } from 'node:buffer';
import { existsSync } from 'node:fs';
import { basename, dirname, relative } from 'node:path';
import { UserError } from '../../system/errors.ts';
import { homeFile } from '../../system/home.ts';
import { isSameFile } from '../../system/paths.ts';
import { fingerprint, saveBackup } from './backups.ts';
import { readBytes, remove, removeEmptyFolders, writeBytes } from '../../settings-files/disk.ts';
import type { Journal } from './journal.ts';
import { nothingToDo, orForgetting, orRecording, ownFolders, unifiedDiff, union } from './plans.ts';
import type { FilesRecord } from './records.ts';
import type { Plan, Step } from './step.ts';

export interface FilesStepOptions {
  readonly owner: string;
  readonly target: string;
  /** Contents by absolute path. They are written in this order, and removed in the reverse. */
  readonly files: Readonly<Record<string, string | Uint8Array>>;
  /** For a file that the user may add to: a text with nothing of theirs. Undo keeps a copy of any other. */
  readonly uneditedText?: string;
  /** For a place where the user's own file may well name toastbell: a text that only toastbell's holds. */
  readonly signature?: string;
}

/** Keeps files that are wholly toastbell's. */
export function filesStep({ owner, target, files, uneditedText, signature }: FilesStepOptions): Step {
  const isOwn = (bytes: Buffer | undefined): boolean => (signature ? !!bytes?.includes(signature) : isSigned(bytes));
  const paths = Object.keys(files);
  return {
    owner,
    target,
    undo(journal) {
      const stored = journal.find('files', target);
      const own = paths.filter((file) => isOwn(readBytes(file)));
      const made = paths.includes(target) ? [] : [target];
      if (!stored && own.length === 0) return nothingToDo;
      return planFilesUndo(stored ?? { kind: 'files', owner, target, made, files: own, wholeFolder: false }, journal);
    },
    plan(journal) {
      const stored = journal.find('files', target);
      const oneOfEachFolder = new Map(paths.map((file) => [dirname(file), file])).values();
      const made = union(stored?.made, ...[...oneOfEachFolder].map((file) => ownFolders(file, journal)));
      const unedited = uneditedText === undefined ? undefined : fingerprint(uneditedText);
      const record: FilesRecord = { kind: 'files', owner, target, made, files: paths, wholeFolder: false, unedited };
      // The record keeps the names that it has, as this run may have reached the same files by others.
      const isRecorded =
        stored &&
        stored.unedited === unedited &&
        stored.files.length === paths.length &&
        paths.every((file) => isAmong(stored.files, file));
      const unwanted = stored?.files.filter((file) => !isAmong(paths, file)) ?? [];
      const writes = Object.entries(files)
        .map(([file, content]) => ({ file, before: readBytes(file), after: Buffer.from(content) }))
        .filter(({ before, after }) => !before?.equals(after));
      const foreign = writes.find(({ file, before }) => before && !isAmong(stored?.files, file) && !isOwn(before));
      // A file that the user may add to is edited, and so keeps what it held.
      if (foreign && uneditedText === undefined) {
        throw new UserError(
          `${foreign.file} is not toastbell's. It was left as it is.`,
          'Move it away, then try again.',
        );
      }
      const changes = orRecording(
        [
          ...writes.map(({ file, before }) => `${before ? 'update' : 'create'} ${shortName(target, file)}`),
          ...removals(target, unwanted),
        ],
        isRecorded ?? paths.length === 0,
      );
      return {
        changes,
        notes: [],
        diff: () =>
          writes.map(({ file, before, after }) => textDiff(file, before, after)).join('') + goneDiff(unwanted),
        apply() {
          if (changes.length === 0) return;
          journal.put({ ...record, files: [...paths, ...unwanted] });
          for (const { file, after } of writes) writeBytes(file, after);
          if (unwanted.length === 0) return;
          for (const file of unwanted) remove(file);
          removeEmptyFolders(made);
          journal.put(record);
        },
      };
    },
  };
}

export function planFilesUndo(record: FilesRecord, journal: Journal): Plan {
  const { target, files, made, unedited } = record;
  const text = unedited && readBytes(target)?.toString();
  const edited = text && fingerprint(text) !== unedited ? text : undefined;
  return {
    changes: orForgetting(removals(target, files)),
    notes: edited ? [`it holds lines of your own, so a copy stays in ${homeFile('backups')}`] : [],
    diff: () => goneDiff(files),
    apply() {
      if (edited) saveBackup(record, edited);
      for (const file of files.toReversed()) remove(file);
      removeEmptyFolders(made);
      journal.drop(record);
    },
  };
}

const isAmong = (files: readonly string[] | undefined, file: string): boolean =>
  files?.some((other) => isSameFile(other, file)) ?? false;

/** With no record, a file in toastbell's place must also name toastbell, in UTF-8 or UTF-16, to count as its own. */
const isSigned = (bytes: Buffer | undefined): boolean =>
  /toastbell|hook\.cjs/i.test(bytes?.toString('latin1').replaceAll('\0', '') ?? '');

const shortName = (target: string, file: string): string => relative(target, file) || basename(file);

const removals = (target: string, files: readonly string[]): string[] =>
  files.filter((file) => existsSync(file)).map((file) => `remove ${shortName(target, file)}`);

const goneDiff = (files: readonly string[]): string => files.map((file) => textDiff(file, readBytes(file))).join('');

function textDiff(file: string, before?: Buffer, after?: Buffer): string {
  const isText = [before, after].every((bytes) => !bytes || (isUtf8(bytes) && !bytes.includes(0)));
  return isText ? unifiedDiff(file, before?.toString(), after?.toString()) : '';
}
