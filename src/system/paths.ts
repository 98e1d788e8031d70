import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { attempt } from './errors.ts';
import { homedir } from 'node:os';

/** Whether two paths name one file or folder, as the file system sees it. They need not exist yet. */
export const isSameFile = (one: string, other: string): boolean =>
  // `relative` ignores case where the system does.
  one === other || relative(identityOf(resolve(one)), identityOf(resolve(other))) === '';

function identityOf(path: string): string {
  const stats = attempt(() => statSync(path, { bigint: true, throwIfNoEntry: false }));
  // Some network drives give every file the number 0.
  if (stats?.ino) return `${stats.dev}:${stats.ino}`;
  const isRoot = dirname(path) === path;
  return stats ? realpathSync.native(path) : isRoot ? path : join(identityOf(dirname(path)), basename(path));
}

/** The names in a folder. None where it cannot be read. */
export const namesIn = (folder: string): string[] => attempt(() => readdirSync(folder)) ?? [];

/** Puts the user's folder in place of a leading ~, for a path that no shell has read. */
export const expandHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, homedir);

/** The same for a word of a shell command, which may say $HOME instead. */
export const expandShellHome = (word: string): string => expandHome(word.replace(/^\$(HOME|\{HOME\})(?=$|[\\/])/, '~'));
