// A home folder that is copied or moved brings records with it that name the old place.
import { existsSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { isWithin } from '../../system/files.ts';
import { home } from '../../system/home.ts';
import { isSameFile } from '../../system/paths.ts';

export interface Relocation {
  /** Where a path is now. One that did not come along stays as it is. */
  moved(path: string): string;
  /** The original is still there, and this file is the one that it uses. */
  isOriginals(path: string): boolean;
}

/** Undefined where toastbell's home is still the folder in which the records were written. */
export function relocationFrom(formerHome: string | undefined): Relocation | undefined {
  if (formerHome === undefined || isSameFile(formerHome, home())) return undefined;
  let [from, to] = [formerHome, home()];
  while (basename(from) === basename(to) && basename(from)) [from, to] = [dirname(from), dirname(to)];

  const moved = (path: string): string => {
    const there = join(to, relative(from, path));
    // A copy may lie inside its original, or the other way round.
    const hasMoved = isWithin(from, path) && !(isWithin(from, to) && isWithin(to, path));
    return hasMoved && (existsSync(there) || !existsSync(path)) ? there : path;
  };
  return { moved, isOriginals: (path) => existsSync(formerHome) && isSameFile(path, moved(path)) };
}
