import { lstatSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { writeFileSync as writeAtomically } from 'atomically';
import { codeOf } from './errors.ts';

/** A file's bytes, or undefined where there is no such file. Any other failure is thrown. */
export function readIfPresent(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** Replaces a file in one step, making its folder, following a symbolic link and waiting out a brief lock. */
export function replaceFile(file: string, content: string | Uint8Array, { durable = true } = {}): void {
  // The library's own write takes a short write on a full disk for success; Node's throws.
  const tmpCreated = (temporary: string): void => writeFileSync(temporary, content);
  writeAtomically(file, undefined, { tmpCreated, fsync: durable, timeout: durable ? 3000 : 200 });
}

/** The files in a folder and below it, by their paths from there. A listing would call OneDrive's folders links. */
export const filesBelow = (folder: string): string[] =>
  readdirSync(folder).flatMap((name) =>
    lstatSync(join(folder, name)).isDirectory() ? filesBelow(join(folder, name)).map((file) => join(name, file)) : name,
  );

/** True for the folder itself too. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}
