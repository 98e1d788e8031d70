import type { Agent } from '../agents/agent.ts';
import { agents, defaultAgent } from '../agents/list.ts';
import { currentProfile, isSameProfile, type Profile } from '../agents/profiles.ts';
import { startNotifier } from '../transport/start.ts';
import { stopNotifier } from '../transport/stop.ts';
import { loadConfig } from '../config/read.ts';
import type { Config, SettingKey } from '../config/schema.ts';
import { saveSettings } from '../config/write.ts';
import { requireOwnHome } from '../system/own-home.ts';
import { openJournal } from './engine/journal.ts';
import { wslDistributions } from '../platform/windows/distributions.ts';
import { unservedTerminals } from './steps/wsl-link.ts';
import {
  agentsOf,
  type Connection,
  connectedProfiles,
  isSetUp,
  newcomers,
  readConnections,
  saveConnections,
  withState,
} from './connections.ts';
import { withSetupLock } from './lock.ts';
import { type RunOptions, runStep, type StepReport } from './run-step.ts';
import { removeOldRuntimes } from './steps/runtime.ts';
import { listSteps, type Scope } from './steps/list.ts';
import { knownTerminals } from './engine/known-terminals.ts';
import { platform } from '../platform/platform.ts';

export interface InstallOptions extends RunOptions {
  /** Kept in the configuration, so that later runs need no flags. */
  readonly settings?: Partial<Config>;
  /** To connect, beside those that are connected already. By default the first run connects those that it finds. */
  readonly agents?: readonly Agent[] | undefined;
  readonly terminalFiles?: readonly string[] | undefined;
}

export interface SetupReport {
  readonly steps: readonly StepReport[];
  /** What the user should know, or do next. */
  readonly advice: readonly string[];
}

export async function install(options: InstallOptions): Promise<SetupReport> {
  requireOwnHome();
  return options.dryRun ? setUp(options) : withSetupLock(() => setUp(options));
}

async function setUp(options: InstallOptions): Promise<SetupReport> {
  const { settings = {}, terminalFiles } = options;
  const journal = openJournal();
  const known = readConnections();
  const isChoosing = !options.agents && !isSetUp();
  const named = isChoosing ? foundAgents() : options.agents;
  const connections = withState(known, named?.map(currentProfile) ?? profilesNamedHere(known), true);
  const scope: Scope = {
    config: { ...loadConfig(), ...settings },
    explicit: new Set(Object.keys(settings) as SettingKey[]),
    profiles: connectedProfiles(connections),
    terminals: knownTerminals(journal, [
      ...(terminalFiles ?? []),
      ...unservedTerminals().map(({ settingsFile }) => settingsFile),
    ]),
  };
  if (!options.dryRun) saveConnections(connections);
  if (!options.dryRun && scope.explicit.size) saveSettings(settings);

  const [runtime, ...others] = listSteps(scope, journal);
  const copied = runStep(runtime!, journal, options);
  // The other steps would point at files that are not there.
  if (copied.status === 'failed') return { steps: [copied], advice: [] };
  if (copied.status === 'changed') await switchRuntime();
  const steps = [copied, ...others.map((step) => runStep(step, journal, options))];
  return { steps, advice: [...(isChoosing ? [describeChoice(named!)] : []), ...adviceAfter(steps, scope)] };
}

function foundAgents(): Agent[] {
  const found = agents.filter((agent) => agent.isInstalled());
  return found.length ? found : [defaultAgent];
}

function describeChoice(chosen: readonly Agent[]): string {
  const names = new Intl.ListFormat('en-GB').format(chosen.map(({ name }) => name));
  return chosen[0]!.isInstalled()
    ? `Found ${names}. To disconnect an agent, run "toastbell uninstall --agent NAME".`
    : `Found no agent, so ${names} is the default. To connect another, run "toastbell install --agent NAME".`;
}

/** A connected agent's variable names a profile that the user has not decided on yet. */
const profilesNamedHere = (known: readonly Connection[]): Profile[] =>
  agentsOf(connectedProfiles([...known]))
    .filter(({ profileVariable }) => process.env[profileVariable])
    .map(currentProfile)
    .filter((profile) => !known.some((other) => isSameProfile(profile, other)));

/** A running notifier makes way for one from the new copy. */
export async function switchRuntime(): Promise<void> {
  const wasRunning = await stopNotifier();
  removeOldRuntimes();
  if (wasRunning) startNotifier();
}

function adviceAfter(steps: readonly StepReport[], { profiles, terminals }: Scope): string[] {
  const connected = agentsOf(profiles);
  const touched = (name: string): boolean => steps.some((step) => step.name === name && step.changes.length > 0);
  const aboutAgent = (agent: Agent): string | false =>
    agent.isInstalled()
      ? touched(agent.name) && agent.afterInstall
      : `${agent.name} is not installed, or not on the PATH. Its hooks will work once it is.`;
  const advice = [
    platform.windows &&
      !terminals.length &&
      "Windows Terminal's settings were not found. If you use it, add --terminal-settings FILE to set up its bell.",
    touched('Windows Terminal') &&
      "Windows Terminal's bell now rings and flashes for every program. To change that, use --bell-style.",
    ...connected.map(aboutAgent),
    ...newcomers(profiles).map(({ message, fix }) => `${message} ${fix}`),
    ...(platform.windows ? wslDistributions() : []).map(
      (name) => `WSL has ${name}. To connect its agents, run this inside it: npx toastbell install`,
    ),
  ];
  return advice.filter((line) => typeof line === 'string');
}
