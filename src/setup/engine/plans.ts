import { existsSync } from 'node:fs';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { foldersAbove } from '../../settings-files/disk.ts';
import type { Journal } from './journal.ts';
import type { Plan, Step } from './step.ts';

export const nothingToDo: Plan = { changes: [], notes: [], diff: () => '', apply() {} };

export const undone = (step: Step): Step => ({ ...step, plan: (journal) => step.undo?.(journal) ?? nothingToDo });

/** A target that is right already still needs its record, or it could not be undone. */
export const orRecording = (changes: readonly string[], isRecorded: boolean): readonly string[] =>
  changes.length > 0 || isRecorded ? changes : ['record it as set up'];

/** An undo always has something to do, as the record itself must go. */
export const orForgetting = (changes: readonly string[]): readonly string[] =>
  changes.length > 0 ? changes : ['forget it, as there is nothing left to undo'];

export const unifiedDiff = (file: string, before = '', after = ''): string =>
  before === after ? '' : createTwoFilesPatch(file, file, before, after, undefined, undefined, diffOptions);

const diffOptions = { context: 3, headerOptions: FILE_HEADERS_ONLY };

export const union = (...lists: (readonly string[] | undefined)[]): string[] => [
  ...new Set(lists.flatMap((list) => list ?? [])),
];

/** The folders above a file that are there, or will be, only because of toastbell. */
export function ownFolders(file: string, journal: Journal): string[] {
  const folders = foldersAbove(file);
  const nearest = folders.findIndex((folder) => existsSync(folder));
  return folders.filter((folder, index) => index < nearest || journal.hasMade(folder));
}
