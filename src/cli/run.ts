import type { Command } from 'commander';
import type { CommandLine, Ending } from './run-to-end.ts';
import { messageOf } from '../system/errors.ts';
import { becomeOwner } from '../system/owner.ts';
import { complain } from './output.ts';

export const runCommand = (program: Command): Command =>
  program
    .command('run')
    .description('run a command, and notify when it ends')
    .usage('[--] <command...>')
    .argument('<command...>', 'the program and its arguments; every flag after its name is passed to it')
    .passThroughOptions()
    .action(async (command: CommandLine) => {
      const { runToEnd } = await import('./run-to-end.ts');
      // The command may remove its folder.
      const cwd = process.cwd();
      const ending = await runToEnd(command);
      if (ending.startError) complain(ending.startError);
      await notify(command, ending, cwd).catch((error: unknown) =>
        complain(`No notification was shown. ${messageOf(error)}`),
      );
      endLike(ending);
    });

async function notify(command: CommandLine, ending: Ending, cwd: string): Promise<void> {
  becomeOwner();
  await (await import('./run-notification.ts')).notifyOfEnding(command, ending, cwd);
}

function endLike({ code, signal }: Ending): void {
  process.exitCode = code;
  // A shell leaves a loop or a script only where Ctrl+C has killed what it was running.
  if (signal === 'SIGINT') process.removeAllListeners(signal).kill(process.pid, signal);
}
