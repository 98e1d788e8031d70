import { secondsIn } from '../config/duration.ts';
import { UsageError } from '../system/errors.ts';
import { LONGEST_SNOOZE_MS, snoozeEnd, writeSnooze } from './snooze.ts';
import { call } from '../transport/calls.ts';

/** Takes a duration such as "1h30m", or "off". */
export async function snooze(typed: string): Promise<{ snoozedUntil: string | null }> {
  writeSnooze(typed.trim().toLowerCase() === 'off' ? 0 : durationOf(typed));
  await call('ping', null);
  return { snoozedUntil: snoozeEnd() };
}

function durationOf(typed: string): number {
  const ms = Math.round((secondsIn(typed, 'm') ?? 0) * 1000);
  if (ms >= 1000 && ms <= LONGEST_SNOOZE_MS) return ms;
  throw new UsageError(
    `"${typed}" is not a valid length for a snooze.`,
    'Give a duration from 1s to 7d, such as 30m, or off.',
  );
}
