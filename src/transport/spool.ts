// Events that found no notifier wait here, already masked, so that the agent need not wait for one to start.
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { SessionEvent } from '../sessions/event.ts';
import { attempt } from '../system/errors.ts';
import { home, homeFile } from '../system/home.ts';
import { logAbout } from '../channels/log.ts';
import { removePath } from '../system/remove.ts';

const MOST_WAITING = 200;
const STALE_MS = 10 * 60_000;

export interface Spooled {
  readonly sessionEvent: SessionEvent;
  readonly at: number;
  /** The socket of a notifier that may have got the event after all. If that one is alive, it has. */
  readonly sentTo: string | undefined;
}

/** Where root has left a spool that the user cannot write, events wait in the home itself, under such names. */
const LOOSE = /^\d{13}-\d+\.spooled(\.json)?$/;

const namesIn = (folder: string): string[] => attempt(() => readdirSync(folder)) ?? [];

/** Oldest first. */
const waiting = (): string[] =>
  [
    ...namesIn(homeFile('spool')).map((name) => homeFile('spool', name)),
    ...namesIn(home()).flatMap((name) => (LOOSE.test(name) ? homeFile(name) : [])),
  ].toSorted((a, b) => (basename(a) < basename(b) ? -1 : 1));

/** Returns variables for the new notifier, which carry the event where the disk cannot. */
export function spool(entry: Spooled): NodeJS.ProcessEnv {
  const [name, text] = [`${entry.at}-${process.pid}`, JSON.stringify(entry)];
  const write = (file: string): true => {
    writeFileSync(file, text);
    renameSync(file, `${file}.json`);
    return true;
  };
  attempt(() => mkdirSync(homeFile('spool'), { recursive: true, mode: 0o700 }));
  for (const file of waiting().slice(0, -MOST_WAITING)) attempt(() => removePath(file));
  const isWritten = attempt(() => write(homeFile('spool', name))) ?? attempt(() => write(homeFile(`${name}.spooled`)));
  return isWritten ? {} : { TOASTBELL_EVENT: text };
}

/** Takes all that wait, oldest first. */
export function unspool(): Spooled[] {
  const take = (file: string): string => {
    const text = readFileSync(file, 'utf8');
    removePath(file);
    return text;
  };
  const files = waiting().filter((file) => file.endsWith('.json'));
  const texts = [...files.map((file) => attempt(() => take(file))), process.env.TOASTBELL_EVENT];
  delete process.env.TOASTBELL_EVENT;
  const entries = texts
    .flatMap((text) => attempt(() => JSON.parse(text ?? '') as Spooled) ?? [])
    .filter(({ sessionEvent }) => sessionEvent);
  const stale = entries.filter(({ at }) => Date.now() - at >= STALE_MS);
  for (const { sessionEvent } of stale)
    logAbout(sessionEvent, sessionEvent.kind, 'dropped: no notifier started within ten minutes');
  return entries.filter((entry) => !stale.includes(entry));
}
