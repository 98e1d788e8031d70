import { existsSync } from 'node:fs';
import type { Agent } from '../agents/agent.ts';
import { agents as allAgents } from '../agents/list.ts';
import { currentProfile, inProfile, type Profile } from '../agents/profiles.ts';
import { withdrawAll } from '../channels/desktop.ts';
import { stopNotifier } from '../transport/stop.ts';
import { loadConfig } from '../config/read.ts';
import { attempt, UserError } from '../system/errors.ts';
import { binFile, home, homeFile } from '../system/home.ts';
import { ownFiles, ownFolders, releaseClaim, strangers } from '../system/own-home.ts';
import { isSameFile } from '../system/paths.ts';
import { removeEmptyFolders } from '../settings-files/disk.ts';
import { type Journal, openJournal } from './engine/journal.ts';
import { undone } from './engine/plans.ts';
import type { Step } from './engine/step.ts';
import { unrecordedBell } from './steps/terminal-bell.ts';
import { knownTerminals } from './engine/known-terminals.ts';
import { removeEvenIfRunning } from '../platform/windows/locked-files.ts';
import {
  connectedProfiles,
  distinct,
  isSetUp,
  readConnections,
  recovered,
  saveConnections,
  withState,
} from './connections.ts';
import type { SetupReport } from './install.ts';
import { withSetupLock } from './lock.ts';
import { hasFailure, runStep, type StepReport } from './run-step.ts';
import { hasTarget, listSteps, profileSteps, undoStep } from './steps/list.ts';

export interface UninstallOptions {
  readonly purge?: boolean | undefined;
  /** Disconnect only these, and leave the rest. */
  readonly agents?: readonly Agent[] | undefined;
  /** Disconnect only the profile in this folder. */
  readonly profile?: string | undefined;
}

export async function uninstall({ purge = false, agents, profile }: UninstallOptions): Promise<SetupReport> {
  if (strangers().length > 0) return { steps: [], advice: [`Nothing in ${home()} is toastbell's.`] };
  try {
    return await withSetupLock(async () => {
      const report = await (agents || profile ? disconnect(agents ?? allAgents, profile) : removeAll(purge));
      releaseClaim();
      return report;
    });
  } finally {
    removeEmptyFolders([home()]);
  }
}

/** Wherever a hook may be: the stored profiles, those in the journal, and those that this environment names. */
const knownProfiles = (journal: Journal): Profile[] =>
  distinct([...readConnections(), ...recovered(journal), ...allAgents.map(currentProfile)]);

function undo(steps: readonly Step[], journal: Journal): StepReport[] {
  const reports = steps.toReversed().map((step) => runStep(step, journal, {}));
  return reports.filter(({ status, notes }) => status !== 'ok' || notes.length > 0);
}

async function disconnect(agents: readonly Agent[], folder: string | undefined): Promise<SetupReport> {
  const journal = openJournal();
  const going = knownProfiles(journal).filter(
    (profile) => agents.includes(profile.agent) && (folder === undefined || isSameFile(profile.folder, folder)),
  );
  if (folder !== undefined && going.length === 0)
    throw new UserError(`No connected profile is in ${folder}.`, '"toastbell status" lists them.');
  const connections = withState(readConnections(), going, false);
  if (isSetUp()) saveConnections(connections);

  const choices = { config: loadConfig(), explicit: new Set<never>() };
  const staying = profileSteps(connectedProfiles(connections), choices);
  const steps = profileSteps(going, choices).filter((step) => !hasTarget(staying, step));
  return { steps: undo(steps.map(undone), journal), advice: (await Promise.all(going.map(rulesLeft))).flat() };
}

async function rulesLeft(profile: Profile): Promise<string[]> {
  const approvals = await profile.agent.approvals?.();
  const { rules = [], file } = attempt(() => inProfile(profile, () => approvals?.list())) ?? {};
  if (rules.length === 0) return [];
  const listed = rules.map(({ decision, name }) => `${decision} "${name}"`).join(', ');
  return [`These approval rules stay in force, in ${file}: ${listed}. "toastbell approvals remove" drops one.`];
}

async function ruleRemovals(profile: Profile): Promise<Step[]> {
  const approvals = await profile.agent.approvals?.();
  return inProfile(profile, () => approvals?.removalSteps() ?? []);
}

async function removeAll(purge: boolean): Promise<SetupReport> {
  const journal = openJournal();
  const choices = { config: loadConfig(), explicit: new Set<never>() };
  const profiles = knownProfiles(journal);
  const rules = (await Promise.all(profiles.map(ruleRemovals))).flat();
  const steps = undo([...profileSteps(profiles, choices).map(undone), ...rules], journal);
  // A new Terminal Preview starts with a copy of the stable one's settings, ours included.
  const records = [...journal.records, ...knownTerminals(journal).flatMap((one) => unrecordedBell(one, journal) ?? [])];
  const rest = records.filter((record) => record.owner !== 'toastbell' && !hasTarget(steps, record));
  steps.push(...undo(rest.map(undoStep), journal));

  // A running agent keeps its hooks, and would start a new notifier.
  if (!hasFailure(steps)) removeEvenIfRunning(binFile('hook.cjs'));
  await stopNotifier();
  if (isSetUp()) await withdrawAll();
  if (hasFailure(steps)) {
    // Those settings still name our sound, and the entry in Installed apps is the way to try again.
    const advice = 'toastbell\'s own files stay for now. Fix the problems above, then run "toastbell uninstall" again.';
    return { steps, advice: [advice] };
  }
  const own = journal.records.map(undoStep);
  const unrecorded = isSetUp() ? listSteps({ ...choices, profiles: [], terminals: [] }, journal) : [];
  steps.push(...undo([...own, ...unrecorded.filter((step) => !hasTarget(own, step)).map(undone)], journal));
  if (!hasFailure(steps)) steps.push(runStep(clearHomeStep(purge), journal, {}));
  return { steps, advice: [] };
}

const clearHomeStep = (purge: boolean): Step => ({
  owner: 'toastbell',
  target: home(),
  plan() {
    const config = [homeFile('config.jsonc'), homeFile('config.schema.json')];
    const isConfigured = existsSync(config[0]!);
    const going = [...ownFiles(), ...(purge || !isConfigured ? config.filter((file) => existsSync(file)) : [])];
    return {
      changes: going.length
        ? [`remove toastbell's files${purge && isConfigured ? ' and your configuration' : ''}`]
        : [],
      notes: isConfigured && !purge ? ['Your configuration stays. "toastbell uninstall --purge" removes it too.'] : [],
      diff: () => '',
      apply() {
        going.forEach(removeEvenIfRunning);
        // A backup that is still there has lost its record, and may be the only copy of the user's old values.
        removeEmptyFolders([...ownFolders(), homeFile('backups')]);
      },
    };
  },
});
