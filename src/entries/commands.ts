import { type Command, CommanderError } from 'commander';
import { codeOf, fixOf, messageOf, UsageError } from '../system/errors.ts';
import { becomeOwner } from '../system/owner.ts';
import { isNewer, version } from '../system/package.ts';
import { installedRuntime } from '../platform/runtime.ts';
import { spellHints } from '../cli/hints.ts';
import { asciiJson, complain, print } from '../cli/output.ts';
import { takeArgumentsFromStdin } from '../cli/powershell-module.ts';
import { createProgram } from '../cli/program.ts';
import { platform } from '../platform/platform.ts';

/** After an update of the package, the hooks follow with the first command. */
async function refreshCopy(_: Command, command: Command): Promise<void> {
  const isOutdated = isNewer(version, installedRuntime() ?? version);
  // `run` must start its command whatever is broken.
  if (isOutdated && !/^(install|uninstall|run)$/.test(command.name()))
    await (await import('../setup/refresh.ts')).refreshRuntime();
}

/** `run` does so itself, once its command has ended. */
function giveUpRoot(_: Command, command: Command): void {
  if (command.name() !== 'run') becomeOwner();
}

async function leaveToWindows({ args }: Command): Promise<void> {
  const code = platform.hasWindowsSide() ? (await import('../platform/wsl/delegate.ts')).runOnWindows(args) : undefined;
  if (code !== undefined) process.exit(code);
}

function fail(error: unknown): void {
  if (error instanceof CommanderError) return void (process.exitCode = error.exitCode === 0 ? 0 : 2);
  // The reader has had enough, as with `| head`.
  if (codeOf(error) === 'EPIPE') return;
  const [message, fix] = [messageOf(error), fixOf(error)];
  process.exitCode = error instanceof UsageError ? 2 : 1;
  if (process.argv.includes('--json')) print([asciiJson({ error: message, fix })]);
  complain(fix ? `${message}\n${spellHints(fix)}` : message);
}

const program = createProgram()
  .hook('preSubcommand', giveUpRoot)
  .hook('preSubcommand', leaveToWindows)
  .hook('preAction', refreshCopy);
process.on('uncaughtException', fail);
takeArgumentsFromStdin()
  .then(() => program.parseAsync())
  .catch(fail);
