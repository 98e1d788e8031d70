// An event waits here, already masked, from when its hook ends until it is in the stored board. So the agent need not
// wait for a notifier to start, and a notifier that is killed loses nothing.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { SessionEvent } from '../sessions/event.ts';
import { attempt } from '../system/errors.ts';
import { home, homeFile } from '../system/home.ts';
import { namesIn } from '../system/paths.ts';
import { removePath } from '../system/remove.ts';

const MOST_WAITING = 200;

export interface Spooled {
  readonly event: SessionEvent;
  readonly at: number;
  /** The socket of a notifier that may have got the event after all. If that one is alive, it has. */
  readonly sentTo?: string | undefined;
}

/** Where root has left a spool that the user cannot write, events wait in the home itself, under such names. */
const LOOSE = /^\d{13}-\d+\.spooled(\.json)?$/;

/** Oldest first. */
const waiting = (): string[] =>
  [
    ...namesIn(homeFile('spool')).map((name) => homeFile('spool', name)),
    ...namesIn(home()).flatMap((name) => (LOOSE.test(name) ? homeFile(name) : [])),
  ].toSorted((a, b) => (basename(a) < basename(b) ? -1 : 1));

let count = 0;

/** Returns the file, or undefined where the disk takes none. */
export function spool(entry: Spooled): string | undefined {
  const [name, text] = [`${entry.at}-${process.pid}${String(count++).padStart(9, '0')}`, JSON.stringify(entry)];
  const write = (file: string): string => {
    writeFileSync(file, text, { mode: 0o600 });
    renameSync(file, `${file}.json`);
    return `${file}.json`;
  };
  const inSpool = (): string => write(homeFile('spool', name));
  const inNewSpool = (): string => (mkdirSync(homeFile('spool'), { mode: 0o700 }), inSpool());
  return attempt(inSpool) ?? attempt(inNewSpool) ?? attempt(() => write(homeFile(`${name}.spooled`)));
}

export function trimSpool(): void {
  for (const file of waiting().slice(0, -MOST_WAITING)) release(file);
}

export const release = (file: string | undefined): void => attempt(() => void (file && removePath(file)));

/** All that wait, oldest first. Each stays until it is released. Where the disk was full, a variable carries one. */
export function readSpool(): (Spooled & { file?: string })[] {
  const parse = (text: string): Spooled | undefined => {
    const entry = JSON.parse(text) as Spooled;
    return entry.event.id ? entry : undefined;
  };
  const carried = attempt(() => parse(process.env.TOASTBELL_EVENT ?? ''));
  delete process.env.TOASTBELL_EVENT;
  const entries = waiting().flatMap((file) => {
    if (!file.endsWith('.json')) return [];
    const entry = attempt(() => parse(readFileSync(file, 'utf8')));
    return entry ? { ...entry, file } : (release(file) ?? []);
  });
  return carried ? [...entries, carried] : entries;
}
