import { isNotifierRunning } from '../client/calls.ts';
import { loadConfig } from '../config/read.ts';
import { home } from '../home.ts';
import { version } from '../package.ts';
import { openJournal } from '../steps/journal.ts';
import { runStep, type StepReport } from './run-step.ts';
import { connectedAgents, knownTerminals, listSteps } from './step-list.ts';

export interface Status {
  readonly version: string;
  readonly home: string;
  readonly installed: boolean;
  readonly notifierRunning: boolean;
  readonly agents: readonly string[];
  readonly steps: readonly StepReport[];
}

export async function readStatus(): Promise<Status> {
  const journal = openJournal();
  const agents = connectedAgents(journal);
  const installed = journal.records.length > 0;
  const scope = { config: loadConfig(), explicit: new Set([]), agents, terminals: knownTerminals(journal) };
  const steps = installed ? listSteps(scope, journal).map((step) => runStep(step, journal, { dryRun: true })) : [];
  const notifierRunning = await isNotifierRunning();
  return { version, home: home(), installed, notifierRunning, agents: agents.map(({ id }) => id), steps };
}
