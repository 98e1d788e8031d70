import type { Command } from 'commander';
import type { CommandLine, Ending } from '../client/run.ts';
import { messageOf } from '../errors.ts';
import { complain } from './output.ts';

export const runCommand = (program: Command): Command =>
  program
    .command('run')
    .description('run a command, and notify when it ends')
    .usage('[--] <command...>')
    .argument('<command...>', 'a program and its arguments; all flags after its name are its own')
    .passThroughOptions()
    .action(async (command: CommandLine) => {
      const { runToEnd } = await import('../client/run.ts');
      // The command may remove its folder.
      const cwd = process.cwd();
      const ending = await runToEnd(command);
      if (ending.startError) complain(ending.startError);
      const { notifyOfEnding } = await import('../client/run-notice.ts');
      await notifyOfEnding(command, ending, cwd).catch((error: unknown) =>
        complain(`No notification was shown. ${messageOf(error)}`),
      );
      endLike(ending);
    });

function endLike({ code, signal }: Ending): void {
  process.exitCode = code;
  // A shell leaves a loop or a script only where Ctrl+C has killed what it was running.
  if (signal === 'SIGINT') process.removeAllListeners(signal).kill(process.pid, signal);
}
