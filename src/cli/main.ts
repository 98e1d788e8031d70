import { Command, CommanderError } from 'commander';
import { codeOf, messageOf, UsageError, UserError } from '../errors.ts';
import { isNewer, version } from '../package.ts';
import { installedRuntime } from '../runtime.ts';
import { isWsl } from '../wsl/link.ts';
import { approvalsCommand } from './approvals.ts';
import { configCommand } from './config.ts';
import { doctorCommand } from './doctor.ts';
import { focusCommand } from './focus.ts';
import { installCommand } from './install.ts';
import { logCommand } from './log.ts';
import { asciiJson, print } from './output.ts';
import { endedCommand, takeArgumentsFromStdin } from './powershell-module.ts';
import { runCommand } from './run.ts';
import { sendCommand } from './send.ts';
import { sessionsCommand } from './sessions.ts';
import { settingsCommand } from './settings.ts';
import { snoozeCommand } from './snooze.ts';
import { statusCommand } from './status.ts';
import { testCommand } from './test.ts';
import { uninstallCommand } from './uninstall.ts';

const commands = [
  installCommand,
  uninstallCommand,
  statusCommand,
  doctorCommand,
  logCommand,
  testCommand,
  sendCommand,
  runCommand,
  endedCommand,
  sessionsCommand,
  focusCommand,
  snoozeCommand,
  configCommand,
  settingsCommand,
  approvalsCommand,
];

/** After an update of the package, the hooks follow with the first command. */
async function refreshCopy(_: Command, command: Command): Promise<void> {
  const isOutdated = isNewer(version, installedRuntime() ?? version);
  // `run` must start its command whatever is broken, and keep the signals to itself.
  if (isOutdated && !/^(install|uninstall|run)$/.test(command.name()))
    await (await import('../setup/refresh.ts')).refreshRuntime();
}

async function leaveToWindows({ args }: Command): Promise<void> {
  const code = isWsl() ? (await import('../wsl/delegate.ts')).runOnWindows(args) : undefined;
  if (code !== undefined) process.exit(code);
}

function fail(error: unknown): void {
  if (error instanceof CommanderError) return void (process.exitCode = error.exitCode === 0 ? 0 : 2);
  // The reader has had enough, as with `| head`.
  if (codeOf(error) === 'EPIPE') return;
  const [message, fix] = [messageOf(error), error instanceof UserError ? error.fix : undefined];
  process.exitCode = error instanceof UsageError ? 2 : 1;
  if (process.argv.includes('--json')) print([asciiJson({ error: message, fix })]);
  process.stderr.write(`toastbell: ${message}\n${fix ? `${fix}\n` : ''}`);
}

const program = new Command('toastbell')
  .description('Rings your terminal and shows a notification when a coding agent needs you.')
  .version(version)
  .enablePositionalOptions()
  .exitOverride()
  .hook('preSubcommand', leaveToWindows)
  .hook('preAction', refreshCopy);
for (const addCommand of commands) addCommand(program);
process.on('uncaughtException', fail);
takeArgumentsFromStdin()
  .then(() => program.parseAsync())
  .catch(fail);
