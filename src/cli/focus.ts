import type { Command } from 'commander';
import { spellHints } from './hints.ts';
import { JSON_FLAG, type JsonFlag, mark, printResult } from './output.ts';

const MARKS = { reached: mark.good, partly: mark.warn, closed: mark.bad, failed: mark.bad };

export const focusCommand = (program: Command): Command =>
  program
    .command('focus')
    .description("bring a session's window and tab to the front")
    .argument(
      '[session]',
      'an id from "toastbell sessions", or a project name (default: the session that has waited longest, or else the last to finish)',
    )
    .option(...JSON_FLAG)
    .action(async (id: string | undefined, flags: JsonFlag) => {
      const focused = await (await import('../notifier/actions.ts')).focusSession(id);
      const { status, detail } = focused.outcome;
      printResult(focused, flags, ({ project }) => [`${MARKS[status]} ${project}: ${spellHints(detail)}`]);
      if (status !== 'reached') process.exitCode = 1;
    });
