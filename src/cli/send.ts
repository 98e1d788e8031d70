import type { Command } from 'commander';
import { callOrStart } from '../transport/calls.ts';
import { UsageError } from '../system/errors.ts';
import { JSON_FLAG, type JsonFlag, printReport } from './output.ts';

export const sendCommand = (program: Command): Command =>
  program
    .command('send')
    .description('show a notification with your own text')
    .argument('<title>', 'the first line')
    .argument('[body]', 'the text under the title')
    .option(...JSON_FLAG)
    .action(async (title: string, body: string | undefined, flags: JsonFlag) => {
      if (!title.trim()) throw new UsageError('The title is empty.');
      const report = await callOrStart('send', { title, body: body ?? '', cwd: process.cwd() });
      // A script wants no output when all is well.
      if (flags.json || report.outcomes[0]?.status !== 'ok') printReport(report, flags);
    });
