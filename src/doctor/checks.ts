import { agents } from '../agents/list.ts';
import { configProblems } from '../config/problems.ts';
import { configFile } from '../config/read.ts';
import { attempt } from '../errors.ts';
import type { Check, Finding } from '../finding.ts';
import { isWindows } from '../home.ts';
import { connectedAgents } from '../setup/step-list.ts';
import { openJournal } from '../steps/journal.ts';
import { isWsl } from '../wsl/link.ts';
import { checkLink } from '../wsl/link-step.ts';
import { checkRootFiles } from './root-files.ts';
import { checkDisabled } from './disabled.ts';
import { checkSteps } from './steps.ts';
import { terminalChecks } from './terminal.ts';
import { unixChecks } from './unix.ts';
import { windowsChecks } from './windows.ts';

/** `quick` leaves out whatever starts PowerShell. */
export function listChecks({ quick }: { quick: boolean }): Check[] {
  const connected = attempt(() => connectedAgents(openJournal())) ?? [];
  return [
    checkRootFiles,
    checkSteps,
    checkConfig,
    checkDisabled,
    ...(connected.length ? connected : [agents[0]]).flatMap((agent) => agent.checks),
    ...(attempt(() => terminalChecks(openJournal())) ?? []),
    ...(isWindows ? windowsChecks(connected, quick) : isWsl() ? [checkLink] : unixChecks()),
  ];
}

function checkConfig(): Finding[] {
  const faults = configProblems().map((problem): Finding => ({
    id: 'config',
    status: 'fault',
    message: `${configFile()}: ${problem}.`,
    fix: 'Correct it in that file. Until then the default applies.',
  }));
  return faults.length ? faults : [{ id: 'config', status: 'ok', message: 'The configuration is valid.' }];
}
