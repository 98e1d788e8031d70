import { Command } from 'commander';
import { UsageError } from '../system/errors.ts';
import { version } from '../system/package.ts';
import { approvalsCommand } from './approvals.ts';
import { configCommand } from './config.ts';
import { dismissCommand, muteCommand } from './dismiss.ts';
import { doctorCommand } from './doctor.ts';
import { focusCommand } from './focus.ts';
import { installCommand } from './install.ts';
import { linkCommand } from './link.ts';
import { logCommand } from './log.ts';
import { endedCommand } from './powershell-module.ts';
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
  dismissCommand,
  muteCommand,
  snoozeCommand,
  linkCommand,
  configCommand,
  settingsCommand,
  approvalsCommand,
];

/** Commander's complaints go the way of all others, so that --json covers them. */
function refuse(complaint: string): never {
  const [, message = '', suggestion] = /^(?:error: )?([^]*?)(?:\n\((Did you mean .*)\))?\n?$/.exec(complaint)!;
  const dashHint = message.startsWith('unknown option') ? 'Put -- before a value that starts with a dash.' : undefined;
  throw new UsageError(message, suggestion ?? dashHint ?? 'Add --help to see how the command is used.');
}

export function createProgram(): Command {
  const program = new Command('toastbell')
    .description('Rings your terminal and shows a notification when a coding agent needs you.')
    .version(version)
    .enablePositionalOptions()
    .configureOutput({ outputError: refuse })
    .exitOverride();
  for (const addCommand of commands) addCommand(program);
  return program;
}
