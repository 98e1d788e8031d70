import type { Command } from 'commander';
import { describeTime, JSON_FLAG, type JsonFlag, printResult } from './output.ts';

export const snoozeCommand = (program: Command): Command =>
  program
    .command('snooze')
    .description("pause agents' alerts for a while")
    .argument('<duration>', 'how long, such as 90s, 30m or 2h (a number alone means minutes); off ends the pause')
    .option(...JSON_FLAG)
    .action(async (typed: string, flags: JsonFlag) => {
      const { snooze } = await import('../notifier/snooze-action.ts');
      printResult(await snooze(typed), flags, ({ snoozedUntil }) => [
        snoozedUntil ? `Snoozed until ${describeTime(snoozedUntil)}.` : 'Alerts are on.',
      ]);
    });
