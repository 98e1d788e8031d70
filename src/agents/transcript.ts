import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { attempt } from '../system/errors.ts';
import { fields, type Payload } from './payload.ts';

const FIRST_READ = 64 * 1024;
const MOST_READ = 16 * 1024 * 1024;
const NEWLINE = 0x0a;

/** An unreadable file has no fields. */
export const readJson = (file: string): Payload => fields(attempt(() => JSON.parse(readFileSync(file, 'utf8'))));

/** The records of a JSON-lines file, newest first, from its last 16 MB at most. An unreadable file has none. */
export function* recordsFromEnd(file: string): Generator<Payload> {
  for (const line of linesFromEnd(file)) {
    const record: unknown = line.length ? attempt(() => JSON.parse(new TextDecoder().decode(line))) : undefined;
    if (record) yield fields(record);
  }
}

function* linesFromEnd(file: string): Generator<Buffer> {
  const stats = attempt(() => statSync(file));
  const descriptor = stats?.isFile() ? attempt(() => openSync(file, 'r')) : undefined;
  if (!stats || descriptor === undefined) return;
  try {
    let unfinished = Buffer.alloc(0);
    const limit = Math.max(0, stats.size - MOST_READ);
    for (let end = stats.size, size = FIRST_READ; end > limit; end -= size, size *= 2) {
      const start = Math.max(limit, end - size);
      const block = Buffer.alloc(end - start);
      readSync(descriptor, block, 0, block.length, start);
      unfinished = Buffer.concat([block, unfinished]);
      for (let at; (at = unfinished.lastIndexOf(NEWLINE)) >= 0; unfinished = unfinished.subarray(0, at)) {
        yield unfinished.subarray(at + 1);
      }
    }
    if (limit === 0) yield unfinished;
  } finally {
    closeSync(descriptor);
  }
}
