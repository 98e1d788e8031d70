import { Command } from 'commander';
import { version } from '../package.ts';
import { approvalsCommand } from './approvals.ts';
import { configCommand } from './config.ts';
import { doctorCommand } from './doctor.ts';
import { focusCommand } from './focus.ts';
import { installCommand } from './install.ts';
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
  snoozeCommand,
  configCommand,
  settingsCommand,
  approvalsCommand,
];

export function createProgram(): Command {
  const program = new Command('toastbell')
    .description('Rings your terminal and shows a notification when a coding agent needs you.')
    .version(version)
    .enablePositionalOptions()
    .exitOverride();
  for (const addCommand of commands) addCommand(program);
  return program;
}
