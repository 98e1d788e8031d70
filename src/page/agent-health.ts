// What has become of each agent and its hooks. It searches the PATH, so the page asks only now and then.
import { agents } from '../agents/list.ts';
import { loadConfig } from '../config/read.ts';
import { connectedProfiles } from '../setup/connections.ts';
import { openJournal } from '../setup/engine/journal.ts';
import { runStep, type StepReport } from '../setup/run-step.ts';
import { profileSteps } from '../setup/steps/list.ts';

export interface AgentHealth {
  readonly isInstalled: boolean;
  /** Those of its set-up steps that fail, or have work to do. */
  readonly steps: readonly StepReport[];
}

/** By the agent's id. */
export function readAgentHealth(): Record<string, AgentHealth> {
  const journal = openJournal();
  const steps = profileSteps(connectedProfiles(), { config: loadConfig(), explicit: new Set() })
    .map((step) => runStep(step, journal, { dryRun: true, atAGlance: true }))
    .filter(({ status }) => status !== 'ok')
    // A diff would quote the agent's settings, which may hold keys.
    .map((step) => ({ ...step, diff: '' }));
  return Object.fromEntries(
    agents.map((agent) => [
      agent.id,
      { isInstalled: agent.isInstalled(), steps: steps.filter(({ name }) => name === agent.name) },
    ]),
  );
}
