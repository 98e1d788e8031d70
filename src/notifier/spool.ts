// Events that found no notifier wait here, already masked, so that the agent need not wait for one to start.
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { Arrival } from '../alert.ts';
import { attempt } from '../errors.ts';
import { homeFile } from '../home.ts';
import { logAbout } from '../records/event-log.ts';
import { removePath } from '../remove.ts';

const MOST_WAITING = 200;
const STALE_MS = 10 * 60_000;

export interface Spooled {
  readonly arrival: Arrival;
  readonly at: number;
  /** The socket of a notifier that may have got the event after all. If that one is alive, it has. */
  readonly sentTo: string | undefined;
}

const spoolFile = (name = ''): string => homeFile('spool', name);
const waiting = (): string[] => attempt(() => readdirSync(spoolFile()).toSorted()) ?? [];

/** Returns variables for the new notifier, which carry the event where the disk cannot. */
export function spool(entry: Spooled): NodeJS.ProcessEnv {
  const file = spoolFile(`${entry.at}-${process.pid}`);
  try {
    mkdirSync(spoolFile(), { recursive: true, mode: 0o700 });
    for (const name of waiting().slice(0, -MOST_WAITING)) removePath(spoolFile(name));
    writeFileSync(file, JSON.stringify(entry));
    renameSync(file, `${file}.json`);
    return {};
  } catch {
    return { TOASTBELL_EVENT: JSON.stringify(entry) };
  }
}

/** Takes all that wait, oldest first. */
export function unspool(): Spooled[] {
  const take = (name: string): string => {
    const text = readFileSync(spoolFile(name), 'utf8');
    removePath(spoolFile(name));
    return text;
  };
  const names = waiting().filter((name) => name.endsWith('.json'));
  const texts = [...names.map((name) => attempt(() => take(name))), process.env.TOASTBELL_EVENT];
  delete process.env.TOASTBELL_EVENT;
  const entries = texts
    .flatMap((text) => attempt(() => JSON.parse(text ?? '') as Spooled) ?? [])
    .filter(({ arrival }) => arrival);
  const stale = entries.filter(({ at }) => Date.now() - at >= STALE_MS);
  for (const { arrival } of stale) logAbout(arrival, arrival.kind, 'dropped: no notifier started within ten minutes');
  return entries.filter((entry) => !stale.includes(entry));
}
