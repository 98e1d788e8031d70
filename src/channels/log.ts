// What became of each event. It never holds a payload or a request.
import { appendFileSync, readFileSync, renameSync, statSync } from 'node:fs';
import { type Session, withMachine } from '../sessions/session.ts';
import type { Outcome } from '../platform/platform.ts';
import { attempt, codeOf } from '../system/errors.ts';
import { homeFile } from '../system/home.ts';

/** The log is two files of this size, the older of which goes. */
const FILE_SIZE = 48 * 1024;
const LOG_FILES = ['events.old.log', 'events.log'] as const;

export interface LogEntry {
  readonly time: string;
  readonly event: string;
  readonly agent?: string | undefined;
  readonly project?: string | undefined;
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
  // A damaged line has no end, and must not take the next entry with it.
  const lines = LOG_FILES.flatMap(
    (name) => attempt(() => readFileSync(homeFile(name), 'utf8'))?.match(/\{"time".*/g) ?? [],
  );
  return lines.flatMap((line) => attempt(() => JSON.parse(line) as LogEntry) ?? []);
}

export function logAbout(
  { agent, project, far }: Pick<Session, 'agent' | 'project' | 'far'>,
  event: string,
  note?: string,
  outcomes?: readonly Outcome[],
): undefined {
  logEvent({ agent: agent?.name, project: withMachine(project, { far }), event, note, outcomes });
}
