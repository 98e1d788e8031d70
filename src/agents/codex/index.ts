import { type Origin, platform } from '../../platform/platform.ts';
import { tomlStep } from '../../setup/engine/toml-step.ts';
import type { Agent } from '../agent.ts';
import { isOnPath } from '../hook-command.ts';
import { checkSyntax } from '../shared/syntax.ts';
import { hookSetup } from '../shared/hook-list.ts';
import { sampleToolEvent } from '../shared/tool-events.ts';
import { checkConfig, TRUST_ADVICE } from './checks.ts';
import { configFile, requirementsFile, ringsItself } from './config.ts';
import { codexFile, hookList } from './hooks.ts';
import { follow, observe, offerFor } from './observe.ts';
import { translate } from './translate.ts';

const hooks = hookSetup(hookList);

export const codex: Agent = {
  id: 'codex',
  name: 'Codex',
  ...hooks,
  // Whether Codex's own bell rings cannot be told from outside, so toastbell's takes its place.
  steps: (choices) => [...hooks.steps(choices), tomlStep('codex', configFile(), 'tui', 'notifications')],
  profileVariable: 'CODEX_HOME',
  profileFolder: () => codexFile(''),
  afterInstall: TRUST_ADVICE,
  isInstalled: () => isOnPath('codex'),
  translate,
  hidesTerminal,
  observe,
  follow,
  answer: { ofRequest: offerFor },
  ownChannel: (origin) => (ringsItself(origin.env) && !hidesTerminal(origin) ? 'bell' : undefined),
  sample: sampleToolEvent,
  checks: [
    () => checkSyntax({ id: 'codex', name: 'Codex', dialect: 'strict' }, codexFile('hooks.json')),
    () => checkConfig(requirementsFile()),
  ],
};

/** The shared daemon has no console, and the variables of whichever terminal first started it. */
function hidesTerminal({ pid, shell }: Origin): boolean {
  return platform.windows ? !shell : /\bapp-server\b/.test((pid && platform.argumentsOf(pid)) || '');
}
