import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { SAMPLE } from '../../samples.ts';
import { filesStep } from '../../steps/files-step.ts';
import type { Agent } from '../agent.ts';
import { directHook, isOnPath, missingHook } from '../hook-command.ts';
import { checkSwitches } from '../shared/switches.ts';
import { checkSyntax } from '../shared/syntax.ts';
import { activity, copilotFile, failure, lateRequest } from './session-log.ts';
import { translate } from './translate.ts';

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

export const copilot: Agent = {
  id,
  name,
  events,
  afterInstall: 'Restart Copilot CLI if it is running.',
  isInstalled: () => isOnPath('copilot'),
  translate,
  lateRequest,
  activity,
  failure,
  checks: [
    () => checkSyntax({ id, name, dialect: 'lenient', tolerates: ['empty'] }, copilotFile('settings.json')),
    () => checkSwitches(id, name, { disableAllHooks: settingsFiles() }),
  ],

  steps() {
    const hooks = Object.keys(events).map((event) => {
      const { program, args } = directHook(id, event);
      return [event, [{ type: 'command', exec: program, args, timeoutSec: 10 }]];
    });
    const content = `${JSON.stringify({ version: 1, hooks: Object.fromEntries(hooks) }, null, 2)}\n`;
    return [filesStep({ owner: id, target: hooksFile(), files: { [hooksFile()]: content } })];
  },

  installedHook(event) {
    if (!existsSync(hooksFile())) throw missingHook(hooksFile(), id);
    return directHook(id, event);
  },

  sample(kind, sessionId, cwd) {
    const request = { notification_type: 'permission_prompt', message: `Run command: ${SAMPLE.approval}` };
    if (kind === 'approval') return { event: 'notification', payload: { sessionId, cwd, ...request } };
    return { event: 'agentStop', payload: { sessionId, cwd } };
  },
};
