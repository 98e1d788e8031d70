import parseDuration from 'parse-duration';
import { UsageError } from '../errors.ts';
import { LONGEST_SNOOZE_MS, snoozeEnd, writeSnooze } from '../records/snooze.ts';
import { call } from './calls.ts';

/** Takes a duration such as "1h30m", or "off". */
export async function snooze(typed: string): Promise<{ snoozedUntil: string | null }> {
  writeSnooze(typed.toLowerCase() === 'off' ? 0 : durationOf(typed));
  await call('ping', null);
  return { snoozedUntil: snoozeEnd() };
}

function durationOf(typed: string): number {
  const ms = parseDuration(/^[\d.]+$/.test(typed) ? `${typed}m` : typed) ?? 0;
  // The library would read 14:30 as minutes, and 1,5h as 15 hours.
  if (!/[:,]/.test(typed) && ms >= 1000 && ms <= LONGEST_SNOOZE_MS) return ms;
  throw new UsageError(`"${typed}" is not a snooze.`, 'Give a duration from 1s to 7d, such as 30m, or off.');
}
