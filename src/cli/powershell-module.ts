// What the command line does for the PowerShell module alone.
import type { Command } from 'commander';
import type { CommandLine } from './run-to-end.ts';
import { JSON_FLAG, type JsonFlag, printResult } from './output.ts';

/** Windows PowerShell drops empty arguments and the quotes within others, so the module sends a JSON array. */
export async function takeArgumentsFromStdin(): Promise<void> {
  if (process.argv[2] !== '--args-from-stdin') return;
  const { json } = await import('node:stream/consumers');
  process.argv.splice(2, 1, ...((await json(process.stdin)) as string[]));
}

/** `Invoke-Toastbell` runs its block itself, and then notifies in the words of `run`. */
export const endedCommand = (program: Command): Command =>
  program
    .command('ended <code> <ms> <command...>', { hidden: true })
    .option(...JSON_FLAG)
    .action(async (code: string, ms: string, command: CommandLine, flags: JsonFlag) => {
      const { notifyOfEnding } = await import('./run-notification.ts');
      await notifyOfEnding(command, { code: Number(code), ms: Number(ms) }, process.cwd());
      printResult({}, flags, () => []);
    });
