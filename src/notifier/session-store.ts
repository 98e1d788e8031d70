// Sessions outlive the notifier here, so that a click works after it has exited and the next one can go on.
import { readFileSync } from 'node:fs';
import type { Board } from '../sessions/board.ts';
import { byUrgency, type Session } from '../sessions/session.ts';
import { attempt } from '../system/errors.ts';
import { homeFile } from '../system/home.ts';
import { writePrivateFile } from '../system/private-file.ts';
import { fromFirstRelease } from './first-release.ts';

const STATE_FILE = 'sessions.json';
const FORMAT = 2;
const FILE_SIZE = 256 * 1024;

export interface Stored extends Board {
  /** The notifier's clock when it wrote this, and how far the time of day was ahead of that. */
  readonly savedAt: number;
  readonly skew: number;
  /** The ids whose notification was still being shown or withdrawn. */
  readonly underWay: readonly string[];
}

/** A damaged file, or one of an unknown format, holds nothing: each session returns with its next event. */
export function readStored(): Stored {
  const nothing: Stored = { sessions: [], savedAt: 0, skew: 0, underWay: [] };
  const read = (): Stored => {
    const { format, ...stored } = JSON.parse(readFileSync(homeFile(STATE_FILE), 'utf8')) as Stored & { format: number };
    if (format === 1) return { ...nothing, sessions: stored.sessions.map(fromFirstRelease) };
    const isWhole = (one: Session): unknown =>
      one.id && one.key && one.origin.env && one.turn && one.requests && one.observed;
    return format === FORMAT ? { ...nothing, ...stored, sessions: stored.sessions.filter(isWhole) } : nothing;
  };
  return attempt(read) ?? nothing;
}

let lastWritten = '';

/** Writes as many as fit, the most urgent first. Never throws: a full disk must not stop an alert. */
export function writeStored({ sessions, savedAt, skew, ...rest }: Stored): void {
  let size = 0;
  // The user's last input changes all the time, and is observed anew anyway.
  const lines = sessions
    .toSorted(byUrgency)
    .map((session) => JSON.stringify({ ...session, observed: { ...session.observed, inputAt: undefined } }))
    .filter((line) => (size += Buffer.byteLength(line) + 2) <= FILE_SIZE);
  const head = JSON.stringify({ format: FORMAT, skew: Math.round(skew / 1000) * 1000, ...rest }).slice(0, -1);
  const text = `${head},"sessions":[\n${lines.join(',\n')}\n]`;
  if (text === lastWritten) return;
  attempt(() => {
    writePrivateFile(homeFile(STATE_FILE), `${text},"savedAt":${savedAt}}\n`);
    lastWritten = text;
  });
}
