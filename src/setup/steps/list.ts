// The one list of set-up steps. `install`, `--dry-run`, `status` and `doctor` all use it.
import type { Choices } from '../../agents/agent.ts';
import { inProfile, type Profile } from '../../agents/profiles.ts';
import { homeFile } from '../../system/home.ts';
import { isSameTarget, type Journal } from '../engine/journal.ts';
import type { Step } from '../engine/step.ts';
import { planUndo } from '../engine/undo.ts';
import { bellStep } from './terminal-bell.ts';
import type { Terminal } from '../../platform/windows/terminals.ts';
import { linkStep } from './wsl-link.ts';
import { registrationSteps } from './registration.ts';
import { runtimeStep } from './runtime.ts';
import { platform } from '../../platform/platform.ts';

export interface Scope extends Choices {
  readonly profiles: readonly Profile[];
  readonly terminals: readonly Terminal[];
}

export function listSteps(scope: Scope, journal: Journal): Step[] {
  const own = [
    runtimeStep(),
    ...(platform.windows ? registrationSteps() : []),
    ...(platform.hasWindowsSide() ? [linkStep()] : []),
  ];
  const outdated = journal.records.filter((record) => record.owner === 'toastbell' && !hasTarget(own, record));
  return [
    ...own,
    ...scope.terminals.map((terminal) => terminalStep(terminal, scope)),
    ...profileSteps(scope.profiles, scope),
    ...outdated.map(undoStep),
  ];
}

/** Profiles may share a file through a link, and it then has one step. */
export const profileSteps = (profiles: readonly Profile[], choices: Choices): Step[] =>
  profiles
    .flatMap((profile) => inProfile(profile, (agent) => agent.steps(choices)))
    .filter((step, index, all) => !hasTarget(all.slice(0, index), step));

export const hasTarget = (steps: readonly { target: string }[], { target }: { target: string }): boolean =>
  steps.some((step) => isSameTarget(step.target, target));

export const undoStep = (record: Journal['records'][number]): Step => ({
  owner: record.owner,
  target: record.target,
  plan: (journal) => planUndo(record, journal),
});

export const terminalStep = (terminal: Terminal, { config, explicit }: Pick<Choices, 'config' | 'explicit'>): Step =>
  bellStep(terminal, {
    style: config['install.bellStyle'] === 'auto' ? undefined : config['install.bellStyle'],
    // Terminal cannot open a Linux path, and would fall silent.
    sound: platform.hasWindowsSide() ? undefined : config['install.bellSound'] || homeFile('assets', 'chime.wav'),
    soundIsChosen: config['install.bellSound'] !== '',
    explicit: { style: explicit.has('install.bellStyle'), sound: explicit.has('install.bellSound') },
    allowOsc777: config['install.method'] === 'osc777',
  });
