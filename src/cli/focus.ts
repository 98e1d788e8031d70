import type { Command } from 'commander';
import { spellHints } from './hints.ts';
import { JSON_FLAG, type JsonFlag, mark, printResult } from './output.ts';

const MARKS = { reached: mark.good, partly: mark.warn, closed: mark.bad, failed: mark.bad };

export const focusCommand = (program: Command): Command =>
  program
    .command('focus')
    .description("go to a session's window and tab")
    .argument(
      '[session]',
      'an id as "toastbell sessions" shows it, or a project (default: the longest wait, or else the latest to finish)',
    )
    .option(...JSON_FLAG)
    .action(async (id: string | undefined, flags: JsonFlag) => {
      const focused = await (await import('../notifier/actions.ts')).focusSession(id);
      const { status, detail } = focused.outcome;
      printResult(focused, flags, ({ project }) => [`${MARKS[status]} ${project}: ${spellHints(detail)}`]);
      if (status !== 'reached') process.exitCode = 1;
    });
