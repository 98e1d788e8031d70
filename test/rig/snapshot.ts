import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, readlinkSync, type Dirent } from 'node:fs';
import { join } from 'node:path';

/** Everything below a folder, for `assert.deepEqual`: each relative path with its hash, or with what else it is. */
export function snapshot(folder: string): Record<string, string> {
  return Object.fromEntries(entries(folder, ''));
}

function* entries(folder: string, prefix: string): Generator<[string, string]> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    yield [prefix + entry.name, describe(entry, path)];
    if (entry.isDirectory()) yield* entries(path, `${prefix}${entry.name}/`);
  }
}

function describe(entry: Dirent, path: string): string {
  if (entry.isFile()) return createHash('sha256').update(readFileSync(path)).digest('hex').slice(0, 16);
  if (entry.isSymbolicLink()) return `link to ${readlinkSync(path)}`;
  return entry.isDirectory() ? 'folder' : 'socket or device';
}
