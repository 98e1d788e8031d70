import fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { attempt, codeOf, messageOf, UserError } from '../system/errors.ts';
import { readIfPresent, replaceFile } from '../system/files.ts';
import { removeEmptyFolder, removePath } from '../system/remove.ts';
import { namesIn } from '../system/paths.ts';

let lockWaitMs = 3000;

/** For the notifier, in which a wait would hold up every event. A locked file then fails at once. */
export function neverWaitForLocks(): void {
  lockWaitMs = 0;
}

export const readBytes = (file: string): Buffer | undefined => patiently('read', file, () => readIfPresent(file));

/** Replaces a file's content so that it is never missing, empty or half written. */
export function writeBytes(file: string, content: Buffer): void {
  const real = linkTarget(file);
  removeLeftovers(real);
  patiently('write', file, () => replaceFile(real, content));
}

/** For a hard-linked settings file, whose other names a rename would leave behind. */
export function writeInPlace(file: string, content: Buffer): void {
  patiently('write', file, () => {
    const before = fs.readFileSync(file);
    try {
      overwrite(file, content);
    } catch (error) {
      // A full disk cuts the write short, but still has room for what was there.
      attempt(() => overwrite(file, before));
      throw error;
    }
  });
}

/** One write, in which spaces cover the rest of a longer content, so that the file is JSON at each moment. */
function overwrite(file: string, content: Buffer): void {
  const padded = Buffer.alloc(Math.max(fs.statSync(file).size, content.length), ' ');
  content.copy(padded);
  fs.writeFileSync(file, padded, { flag: 'r+', flush: true });
  fs.truncateSync(file, content.length);
}

export function remove(path: string): void {
  removeLeftovers(path);
  patiently('remove', path, () => removePath(path));
}

/** A folder that holds anything stays. */
export function removeEmptyFolders(folders: readonly string[]): void {
  for (const folder of folders.toSorted().reverse()) attempt(() => removeEmptyFolder(folder));
}

/** The folders above a path, nearest first. */
export const foldersAbove = (path: string): string[] =>
  dirname(path) === path ? [] : [dirname(path), ...foldersAbove(dirname(path))];

export const isHardLinked = (file: string): boolean => (attempt(() => fs.statSync(file).nlink) ?? 1) > 1;

/** Where a symbolic link leads, also where nothing is there yet. Any other path is its own target. */
export function linkTarget(file: string): string {
  const link = attempt(() => fs.readlinkSync(file));
  if (link === undefined) return file;
  return attempt(() => fs.realpathSync(file)) ?? linkTarget(resolve(fs.realpathSync(dirname(file)), link));
}

/** A rename would replace a read-only file, and root may write to one, so the mode is checked here. */
export function requireWritable(file: string): void {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats) return;
  const allows = (path: string): boolean => attempt(() => fs.accessSync(path, fs.constants.W_OK) ?? true) ?? false;
  if (stats.mode & 0o222 && allows(file) && (stats.nlink > 1 || allows(dirname(linkTarget(file))))) return;
  throw new UserError(
    `Cannot change ${file}: it is read-only. It was left as it is.`,
    'Make the file and its folder writable, then try again.',
  );
}

/** The temporary files of a `replaceFile` that was killed. */
export function removeLeftovers(file: string): void {
  const prefix = `${basename(file)}.tmp-`;
  for (const name of namesIn(dirname(file))) {
    const isLeftover = name.startsWith(prefix) && /^\d{10}[\da-f]{6}$/.test(name.slice(prefix.length));
    if (isLeftover) attempt(() => removePath(join(dirname(file), name)));
  }
}

const explanations: Record<string, [cause: string, fix: string]> = {
  EBUSY: ['another program has it locked', 'Close that program'],
  EPERM: ['it is locked or access is denied', 'Close the program that has it open, or check its permissions'],
  EACCES: ['access is denied', 'Check its permissions'],
  EISDIR: ['it is a folder', 'Check the path'],
  ENOSPC: ['the disk is full', 'Free some space'],
};

/** Waits out the brief locks of editors and virus scanners, and explains any failure. */
export function patiently<T>(verb: string, path: string, action: () => T): T {
  const deadline = Date.now() + lockWaitMs;
  for (;;) {
    try {
      return action();
    } catch (error) {
      const code = codeOf(error) ?? '';
      if (!['EBUSY', 'EPERM'].includes(code) || Date.now() >= deadline) {
        const [cause, fix] = explanations[code] ?? [messageOf(error), 'Check the file and its folder'];
        throw new UserError(`Cannot ${verb} ${path}: ${cause}.`, `${fix}, then try again.`);
      }
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    }
  }
}
