import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { attempt } from './errors.ts';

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
