// The one list of set-up steps. `install`, `--dry-run`, `status` and `doctor` are views of it.
import { existsSync } from 'node:fs';
import type { Agent, Choices } from '../agents/agent.ts';
import { agents } from '../agents/list.ts';
import { homeFile, isWindows } from '../home.ts';
import type { Journal } from '../steps/journal.ts';
import type { Step } from '../steps/step.ts';
import { planUndo } from '../steps/undo.ts';
import { bellStep } from '../terminal/bell-settings.ts';
import type { Terminal } from '../terminal/installations.ts';
import { isWsl } from '../wsl/link.ts';
import { linkStep } from '../wsl/link-step.ts';
import { registrationSteps } from './registration.ts';
import { runtimeStep } from './runtime-step.ts';

export interface Scope extends Choices {
  readonly agents: readonly Agent[];
  readonly terminals: readonly Terminal[];
}

export function listSteps(scope: Scope, journal: Journal): Step[] {
  const steps = [
    runtimeStep(),
    ...(isWindows ? registrationSteps() : []),
    ...(isWsl() ? [linkStep()] : []),
    ...scope.terminals.map((terminal) => terminalStep(terminal, scope)),
    ...scope.agents.flatMap((agent) => agent.steps(scope)),
  ];
  const owners = new Set(['toastbell', ...scope.agents.map(({ id }) => id)]);
  const wanted = new Set(steps.map(({ target }) => target.toLowerCase()));
  const outdated = journal.records.filter(
    ({ owner, target }) => owners.has(owner) && !wanted.has(target.toLowerCase()),
  );
  return [...steps, ...outdated.map(undoStep)];
}

export const undoStep = (record: Journal['records'][number]): Step => ({
  owner: record.owner,
  target: record.target,
  plan: (journal) => planUndo(record, journal),
});

/** Not by the journal: `approvals` leaves records with no install, and an install with no agent may leave none. */
export const isSetUp = (): boolean => existsSync(homeFile('bin'));

export const connectedAgents = (journal: Journal): Agent[] =>
  agents.filter(({ id }) => journal.records.some(({ owner }) => owner === id));

const terminalStep = (terminal: Terminal, { config, explicit }: Choices): Step =>
  bellStep(terminal, {
    style: config['install.bellStyle'] === 'auto' ? undefined : config['install.bellStyle'],
    // Terminal cannot open a Linux path, and would fall silent.
    sound: isWsl() ? undefined : config['install.bellSound'] || homeFile('assets', 'chime.wav'),
    soundIsChosen: config['install.bellSound'] !== '',
    explicit: { style: explicit.has('install.bellStyle'), sound: explicit.has('install.bellSound') },
    allowOsc777: config['install.method'] === 'osc777',
  });
