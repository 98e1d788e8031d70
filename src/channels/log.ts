// What became of each event. It never holds a payload or a request.
import { appendFileSync, type FSWatcher, readFileSync, renameSync, statSync, watch } from 'node:fs';
import { type Session, withMachine } from '../sessions/session.ts';
import type { Outcome } from '../platform/platform.ts';
import { attempt, codeOf } from '../system/errors.ts';
import { home, homeFile } from '../system/home.ts';
import { nearestExisting } from '../system/owner.ts';

/** The log is two files of this size, the older of which goes. */
const FILE_SIZE = 48 * 1024;
const LOG_FILES = ['events.old.log', 'events.log'] as const;

export interface LogEntry {
  readonly time: string;
  readonly event: string;
  readonly agent?: string | undefined;
  readonly project?: string | undefined;
  /** Made up by `test` or `doctor`. */
  readonly isTest?: true | undefined;
  /** Why nothing was shown, or what else happened. */
  readonly note?: string | undefined;
  readonly outcomes?: readonly Outcome[] | undefined;
}

/** Never throws: a full disk must not stop an alert. */
export function logEvent(entry: Omit<LogEntry, 'time'>): void {
  const [older, current] = [homeFile(LOG_FILES[0]), homeFile(LOG_FILES[1])];
  const line = `${JSON.stringify({ time: new Date().toISOString(), ...entry })}\n`;
  attempt(() => {
    if ((statSync(current, { throwIfNoEntry: false })?.size ?? 0) > FILE_SIZE) renameSync(current, older);
  });
  const append = (): void => appendFileSync(current, line, { mode: 0o600 });
  try {
    append();
  } catch (error) {
    if (codeOf(error) !== 'EACCES') return;
    // A log that root has left cannot be written, but it can be moved.
    attempt(() => renameSync(current, older));
    attempt(append);
  }
}

export function readLog(): LogEntry[] {
  const read = (name: string): string => attempt(() => readFileSync(homeFile(name), 'utf8')) ?? '';
  const texts = LOG_FILES.map(read);
  // A rotation between the two reads would leave a whole file out.
  if (read(LOG_FILES[0]) !== texts[0]) return readLog();
  // A damaged line has no end, and must not take the next entry with it.
  const lines = texts.flatMap((text) => text.match(/\{"time".*/g) ?? []);
  return lines.flatMap((line) => attempt(() => JSON.parse(line) as LogEntry) ?? []);
}

/** Reports the entries so far, and then the new ones as they are written, for as long as the process lives. */
export function followLog(onEntries: (entries: LogEntry[]) => void): void {
  let told: string[] = [];
  let lastStamp: string | undefined;
  function tellNews(): void {
    const stats = attempt(() => statSync(homeFile(LOG_FILES[1])));
    const stamp = `${stats?.size} ${stats?.mtimeMs}`;
    if (stamp === lastStamp) return;
    lastStamp = stamp;
    const entries = readLog();
    const lines = entries.map((entry) => JSON.stringify(entry));
    // Two entries can be alike, so each line that was told accounts for one only.
    const isTold = (line: string): boolean => told.includes(line) && told.splice(told.indexOf(line), 1).length > 0;
    onEntries(entries.filter((_, index) => !isTold(lines[index]!)));
    told = lines;
  }
  /** The home may be made or removed meanwhile. While it is missing, the folder above it is watched. */
  function watchHome(): void {
    const folder = nearestExisting(home());
    let watcher: FSWatcher | undefined;
    const renew = (): void => (watcher?.close(), watchHome());
    try {
      watcher = watch(folder, (type) => (type === 'rename' ? renew() : tellNews())).on('error', renew);
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') throw error;
    }
    if (watcher && nearestExisting(home()) === folder) tellNews();
    else renew();
  }
  watchHome();
}

export function logAbout(
  { agent, project, far, test }: Pick<Session, 'agent' | 'project' | 'far' | 'test'>,
  event: string,
  note?: string,
  outcomes?: readonly Outcome[],
): undefined {
  logEvent({ agent: agent?.name, project: withMachine(project, { far }), event, note, outcomes, isTest: test && true });
}
