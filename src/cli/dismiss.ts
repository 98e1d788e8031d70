import type { Command } from 'commander';
import type { Action } from '../sessions/event.ts';
import { JSON_FLAG, type JsonFlag, mark, printResult } from './output.ts';

const SESSION = 'an id from "toastbell sessions", or a project name (default: the session that has waited longest)';

export const dismissCommand = (program: Command): Command =>
  program
    .command('dismiss')
    .description("clear a session's alert, and cancel its reminders and its push; this does not answer the agent")
    .argument('[session]', SESSION)
    .option(...JSON_FLAG)
    .action((typed: string | undefined, flags: JsonFlag) => act(typed, 'dismiss', 'dismissed', flags));

export const muteCommand = (program: Command): Command =>
  program
    .command('mute')
    .description('silence a session until it ends; it stays in the list of sessions')
    .argument('[session]', SESSION)
    .option('--off', 'unmute the session')
    .option(...JSON_FLAG)
    .action((typed: string | undefined, flags: JsonFlag & { off?: boolean }) =>
      flags.off ? act(typed, 'unmute', 'alerts are on', flags) : act(typed, 'mute', 'muted', flags),
    );

async function act(typed: string | undefined, action: Action, outcome: string, flags: JsonFlag): Promise<void> {
  const sessions = await (await import('../notifier/actions.ts')).actOn(typed, action);
  printResult(sessions, flags, (rows) => rows.map(({ project }) => `${mark.good} ${project}: ${outcome}`));
}
