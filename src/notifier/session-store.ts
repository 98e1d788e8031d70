// Sessions outlive the notifier here, so that a click works after it has exited.
import { readFileSync } from 'node:fs';
import type { Session } from '../sessions/session.ts';
import { attempt } from '../system/errors.ts';
import { homeFile } from '../system/home.ts';
import { writePrivateFile } from '../system/private-file.ts';

const STATE_FILE = 'sessions.json';
const FORMAT = 1;
const FILE_SIZE = 144 * 1024;

/** A damaged file, or one of another format, holds nothing: each session returns with its next event. */
export function readSessions(): Session[] {
  const read = (): Session[] => {
    const stored = JSON.parse(readFileSync(homeFile(STATE_FILE), 'utf8')) as { format: number; sessions: Session[] };
    return stored.format === FORMAT ? stored.sessions.filter(({ id, key, origin }) => id && key && origin.env) : [];
  };
  return attempt(read) ?? [];
}

/** Writes as many as fit, the first first. Never throws: a full disk must not stop an alert. */
export function writeSessions(sessions: readonly Session[]): void {
  let size = 0;
  const lines = sessions.map((session) => JSON.stringify(session));
  const fitting = lines.filter((line) => (size += Buffer.byteLength(line) + 2) <= FILE_SIZE);
  const text = `{"format":${FORMAT},"sessions":[\n${fitting.join(',\n')}\n]}\n`;
  attempt(() => writePrivateFile(homeFile(STATE_FILE), text));
}
