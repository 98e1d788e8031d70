// A file of its own, so that a snooze needs no notifier to be running.
import { readFileSync, writeFileSync } from 'node:fs';
import { attempt } from '../system/errors.ts';
import { homeFile } from '../system/home.ts';
import { makeHome, requireOwnHome } from '../system/own-home.ts';
import { removePath } from '../system/remove.ts';

export const LONGEST_SNOOZE_MS = 7 * 24 * 3600_000;

/** A time, or 0. A damaged file means no snooze. */
export function snoozedUntil(): number {
  const until = attempt(() => Date.parse(readFileSync(homeFile('snooze'), 'utf8'))) ?? 0;
  return until > Date.now() && until <= Date.now() + LONGEST_SNOOZE_MS ? until : 0;
}

/** As reports give it. */
export function snoozeEnd(): string | null {
  const until = snoozedUntil();
  return until ? new Date(until).toISOString() : null;
}

export function writeSnooze(ms: number): void {
  requireOwnHome();
  if (ms === 0) return removePath(homeFile('snooze'));
  makeHome();
  writeFileSync(homeFile('snooze'), new Date(Date.now() + ms).toISOString());
}
