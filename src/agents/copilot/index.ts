import { resolve } from 'node:path';
import { SAMPLE } from '../samples.ts';
import { NODE_LOADER } from '../../setup/engine/hook-homes.ts';
import type { Agent } from '../agent.ts';
import {
  type HookCall,
  inUsualShell,
  isOnPath,
  powerShellCommand,
  shellCommand,
  unixHomes,
  windowsHomes,
} from '../hook-command.ts';
import { items, text } from '../payload.ts';
import { hookSetup } from '../shared/hook-list.ts';
import { checkSwitches } from '../shared/switches.ts';
import { checkSyntax } from '../shared/syntax.ts';
import { copilotFile, lateDetail, observe } from './session-log.ts';
import { translate } from './translate.ts';
import { platform } from '../../platform/platform.ts';

const [id, name] = ['copilot', 'Copilot CLI'];
const hooksFile = (): string => copilotFile('hooks', 'toastbell.json');
const settingsFiles = (): string[] => [
  ...['settings.local.json', 'settings.json'].map((file) => resolve('.github', 'copilot', file)),
  ...['settings.json', 'config.json'].map((file) => copilotFile(file)),
];

/** Never preToolUse, whose failure denies the tool, nor permissionRequest, which also fires when nobody is asked. */
const events = {
  userPromptSubmitted: undefined,
  notification: 'approval',
  postToolUse: undefined,
  agentStop: 'done',
  errorOccurred: 'failed',
  sessionEnd: undefined,
} as const;

const setup = hookSetup({
  owner: id,
  file: hooksFile,
  dialect: 'strict',
  blank: { version: 1 },
  isFlat: true,
  events,
  hooks: (call) => [{ type: 'command', ...howToStart(call), timeoutSec: 10 }],
  invocation: ({ exec, args, bash, powershell }) =>
    exec
      ? { program: text(exec), args: items(args).map(text) }
      : inUsualShell(text(platform.windows ? powershell : bash)),
});

/** With no shell where there is one home. Given a missing script, Node itself would complain. */
function howToStart(call: HookCall): object {
  const [home, ...others] = windowsHomes(call);
  if (!home) return { exec: '/bin/sh', args: ['-c', shellCommand(call)] };
  const bash = unixHomes(call).length > 0 && shellCommand(call);
  if (bash || others.length) return { ...(bash && { bash }), powershell: powerShellCommand(call) };
  return { exec: `${home}\\bin\\node.exe`, args: ['-e', NODE_LOADER, `${home}\\bin\\hook.cjs`, id, call.event] };
}

export const copilot: Agent = {
  id,
  name,
  ...setup,
  profileVariable: 'COPILOT_HOME',
  profileFolder: () => copilotFile(),
  afterInstall: 'Restart Copilot CLI if it is running.',
  isInstalled: () => isOnPath('copilot'),
  translate,
  lateDetail,
  observe,
  givesCommandsTerminals: true,
  checks: [
    () => checkSyntax({ id, name, dialect: 'strict' }, hooksFile()),
    () => checkSyntax({ id, name, dialect: 'lenient', tolerates: ['empty'] }, copilotFile('settings.json')),
    () => checkSwitches(id, name, { disableAllHooks: settingsFiles() }),
  ],

  sample(kind, sessionId, cwd) {
    const request = { notification_type: 'permission_prompt', message: `Run command: ${SAMPLE.approval}` };
    if (kind === 'approval') return { event: 'notification', payload: { sessionId, cwd, ...request } };
    return { event: 'agentStop', payload: { sessionId, cwd } };
  },
};
