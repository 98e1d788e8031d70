import type { Command } from 'commander';
import { describeLinks } from '../setup/links.ts';
import type { Status } from '../setup/status.ts';
import { spellHints } from './hints.ts';
import { describeTime, JSON_FLAG, type JsonFlag, mark, printResult } from './output.ts';
import { describeStep } from './steps-output.ts';

export const statusCommand = (program: Command): Command =>
  program
    .command('status')
    .description('show what is set up, and which agents are connected')
    .option(...JSON_FLAG)
    .action(async (flags: JsonFlag) => {
      const { readStatus } = await import('../setup/status.ts');
      const configWarnings = (await import('../config/problems.ts')).configWarnings();
      printResult({ ...(await readStatus()), configWarnings }, flags, (status) => [
        ...describe(status),
        ...configWarnings.map((warning) => `${mark.warn} ${warning}`),
      ]);
    });

function describe({
  version,
  installed,
  notifierRunning,
  snoozedUntil,
  steps,
  ownNotifications,
  links,
}: Status): string[] {
  const linkLines = describeLinks(links).map(({ message }) => message);
  if (!installed) return [spellHints(`toastbell ${version} is not set up. Run "toastbell install".`), ...linkLines];
  return [
    `toastbell ${version} is set up. Its notifier ${notifierRunning ? 'is running' : 'starts with the next event'}.`,
    ...(snoozedUntil ? [`Snoozed until ${describeTime(snoozedUntil)}.`] : []),
    ...linkLines,
    '',
    ...steps.flatMap(describeStep),
    ...ownNotifications.flatMap((line) => ['', spellHints(line)]),
    ...(steps.some(({ status }) => status === 'pending')
      ? ['', spellHints('Run "toastbell install" to finish the set-up.')]
      : []),
  ];
}
