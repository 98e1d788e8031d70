import { SAMPLE } from '../samples.ts';
import type { Agent } from '../agent.ts';
import { isOnPath } from '../hook-command.ts';
import { observe } from './observe.ts';
import { checks } from './checks/index.ts';
import { events, installedHook } from './hooks.ts';
import { describeOwnNotifications, ownChannel } from './own-notifications.ts';
import { standInTitle } from './stand-in-title.ts';
import { profileFolder } from './paths.ts';
import { steps } from './steps.ts';
import { translate } from './translate.ts';

export const gemini: Agent = {
  id: 'gemini',
  name: 'Gemini CLI',
  events,
  profileVariable: 'GEMINI_CLI_HOME',
  profileFolder,
  afterInstall: 'Restart Gemini CLI if it is running: it loads hooks only when it starts.',
  isInstalled: () => isOnPath('gemini'),
  steps,
  translate,
  checks,
  observe,
  givesCommandsTerminals: true,
  ownChannel,
  standInTitle,
  describeOwnNotifications,
  installedHook,
  approvals: () => import('./approvals/index.ts'),
  sample(kind, session_id, cwd) {
    const [event, own] =
      kind === 'approval'
        ? ['Notification', { details: { type: 'exec', command: SAMPLE.approval } }]
        : ['AfterAgent', { prompt_response: SAMPLE.done }];
    return { event, payload: { session_id, cwd, hook_event_name: event, ...own } };
  },
};
