import { inProfile } from '../agents/profiles.ts';
import { call } from '../transport/calls.ts';
import { loadConfig } from '../config/read.ts';
import { home } from '../system/home.ts';
import { version } from '../system/package.ts';
import { snoozeEnd } from '../notifier/snooze.ts';
import { type Journal, openJournal } from './engine/journal.ts';
import type { PlanOptions } from './engine/step.ts';
import { runStep, type StepReport } from './run-step.ts';
import { agentsOf, connectedProfiles, isSetUp } from './connections.ts';
import { type Links, NO_LINKS } from './links.ts';
import { hasTarget, listSteps } from './steps/list.ts';
import { knownTerminals } from './engine/known-terminals.ts';
import { ownTerminalEnv } from '../platform/variables.ts';

export interface Status {
  readonly version: string;
  readonly home: string;
  readonly installed: boolean;
  readonly notifierRunning: boolean;
  readonly snoozedUntil: string | null;
  readonly agents: readonly string[];
  readonly profiles: readonly { agent: string; folder: string }[];
  /** The links to other machines, and how many desktops have one to this machine. */
  readonly links: Links;
  readonly steps: readonly StepReport[];
  /** What the agents' own notifications do in this terminal. */
  readonly ownNotifications: readonly string[];
}

export async function readStatus(): Promise<Status> {
  const journal = openJournal();
  const profiles = connectedProfiles();
  const steps = inspectSetup(journal, { repair: false, atAGlance: true });
  const links = await call('links', null);
  return {
    version,
    home: home(),
    installed: steps.length > 0,
    notifierRunning: links !== undefined,
    snoozedUntil: snoozeEnd(),
    agents: agentsOf(profiles).map(({ id }) => id),
    profiles: profiles.map(({ agent, folder }) => ({ agent: agent.id, folder })),
    links: links ?? NO_LINKS,
    steps,
    ownNotifications: profiles.flatMap((profile) =>
      inProfile(profile, (agent) => agent.describeOwnNotifications?.(ownTerminalEnv(), process.cwd()) ?? []),
    ),
  };
}

/** The state of each step that has something to keep. None where toastbell is not set up. */
export function inspectSetup(journal: Journal, options: PlanOptions): StepReport[] {
  if (!isSetUp()) return [];
  const [profiles, terminals] = [connectedProfiles(), knownTerminals(journal)];
  const steps = listSteps({ config: loadConfig(), explicit: new Set(), profiles, terminals }, journal);
  const kept = [{ target: home() }, ...journal.records];
  return steps
    .map((step) => runStep(step, journal, { ...options, dryRun: true }))
    .filter((step) => step.status !== 'ok' || hasTarget(kept, step));
}
