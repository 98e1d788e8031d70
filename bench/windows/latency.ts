import { setTimeout as sleep } from 'node:timers/promises';
import { approval, type Size } from '../events.ts';
import { interleave, timeOf } from '../measure.ts';
import { timeTable } from '../report.ts';
import type { User } from './user.ts';

const TARGET_MS = 50;
/** Less than anyone needs to type a prompt. */
const FIRST_PROMPT_MS = 1000;

export async function latency(user: User): Promise<string> {
  const timeToToast = (size: Size): Promise<number> => user.timeToToast(approval(user.windows.project, size));
  async function firstEvent(): Promise<number> {
    await user.startSession();
    await sleep(FIRST_PROMPT_MS);
    return timeToToast('small');
  }
  // The very first toast after an install is shown by a process of its own, which is not what this times.
  await timeOf(user.windows.toastbell(['test']));
  const first = await interleave([{ name: 'The first event after SessionStart', measure: firstEvent }]);
  const later = await interleave([
    { name: 'A later event', measure: () => timeToToast('small') },
    { name: 'A later event of 1 MB', measure: () => timeToToast('1 MB') },
  ]);
  const series = [...first, ...later].map((result) => ({ ...result, target: TARGET_MS }));
  return timeTable('From connecting to the notifier until Windows has the toast', series);
}
