import { agents } from '../agents/list.ts';
import { configProblems } from '../config/problems.ts';
import { configFile } from '../config/read.ts';
import { attempt } from '../errors.ts';
import type { Check, Finding } from '../finding.ts';
import { connectedAgents } from '../setup/step-list.ts';
import { openJournal } from '../steps/journal.ts';
import { checkSteps } from './steps.ts';

export function listChecks(_: { quick: boolean }): Check[] {
  const connected = attempt(() => connectedAgents(openJournal())) ?? [];
  return [checkSteps, checkConfig, ...(connected.length ? connected : [agents[0]]).flatMap((agent) => agent.checks)];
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
