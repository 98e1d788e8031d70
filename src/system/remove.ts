import fs from 'node:fs';
import { join } from 'node:path';
import { codeOf } from './errors.ts';

/**
 * Removes a file, a link or a whole folder, if it is there.
 * On Windows, `rmSync` of Node 23 to 24.13.0 crashes or does nothing where a path is not ASCII, as a user's name may be.
 */
export function removePath(path: string): void {
  try {
    if (!fs.lstatSync(path).isDirectory()) return fs.unlinkSync(path);
    for (const name of fs.readdirSync(path)) removePath(join(path, name));
    removeEmptyFolder(path);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
}

/** OneDrive marks its folders read-only, and Node 20 on Windows cannot remove those. */
export function removeEmptyFolder(folder: string): void {
  try {
    fs.rmdirSync(folder);
  } catch (error) {
    if (codeOf(error) !== 'EPERM') throw error;
    fs.chmodSync(folder, fs.statSync(folder).mode | 0o200);
    fs.rmdirSync(folder);
  }
}
