import { isNotifierRunning } from '../client/calls.ts';
import { loadConfig } from '../config/read.ts';
import { home } from '../home.ts';
import { version } from '../package.ts';
import { snoozeEnd } from '../records/snooze.ts';
import { type Journal, openJournal } from '../steps/journal.ts';
import type { PlanOptions } from '../steps/step.ts';
import { ownTerminalEnv } from '../terminal/origin.ts';
import { runStep, type StepReport } from './run-step.ts';
import { connectedAgents, isSetUp, listSteps } from './step-list.ts';
import { knownTerminals } from '../terminal/known.ts';

export interface Status {
  readonly version: string;
  readonly home: string;
  readonly installed: boolean;
  readonly notifierRunning: boolean;
  readonly snoozedUntil: string | null;
  readonly agents: readonly string[];
  readonly steps: readonly StepReport[];
  /** What the agents' own notifications do in this terminal. */
  readonly ownNotifications: readonly string[];
}

export async function readStatus(): Promise<Status> {
  const journal = openJournal();
  const agents = connectedAgents(journal);
  const steps = inspectSetup(journal, { repair: false, atAGlance: true });
  return {
    version,
    home: home(),
    installed: steps.length > 0,
    notifierRunning: await isNotifierRunning(),
    snoozedUntil: snoozeEnd(),
    agents: agents.map(({ id }) => id),
    steps,
    ownNotifications: agents.flatMap(
      (agent) => agent.describeOwnNotifications?.(ownTerminalEnv(), process.cwd()) ?? [],
    ),
  };
}

/** The state of each step that has something to keep. None where toastbell is not set up. */
export function inspectSetup(journal: Journal, options: PlanOptions): StepReport[] {
  if (!isSetUp()) return [];
  const [agents, terminals] = [connectedAgents(journal), knownTerminals(journal)];
  const steps = listSteps({ config: loadConfig(), explicit: new Set(), agents, terminals }, journal);
  const kept = new Set([home(), ...journal.records.map(({ target }) => target)]);
  return steps
    .map((step) => runStep(step, journal, { ...options, dryRun: true }))
    .filter(({ status, target }) => status !== 'ok' || kept.has(target));
}
