import { answer } from './answer.ts';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { valueAt } from '../../settings-files/parse.ts';
import { readSettings } from '../../settings-files/settings-file.ts';
import { attempt } from '../../system/errors.ts';
import type { Agent } from '../agent.ts';
import { anyShellCommand, isOnPath } from '../hook-command.ts';
import { hookSetup } from '../shared/hook-list.ts';
import { checkSwitches } from '../shared/switches.ts';
import { checkSyntax } from '../shared/syntax.ts';
import { sampleToolEvent } from '../shared/tool-events.ts';
import { follow, observe } from './observe.ts';
import { translate } from './translate.ts';
import { pathFor } from '../../platform/os.ts';
import { namesIn } from '../../system/paths.ts';

const [id, name] = ['claude', 'Claude Code'];
const profileFolder = (): string => process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
const settingsFile = (): string => join(profileFolder(), 'settings.json');

/** Not the events of a turn's start and end: those must keep their order, and `claude -p` drops a late one. */
const IN_BACKGROUND = new Set(['Elicitation', 'Notification']);

/** The hook that waits for an answer does so beside the dialog, and ends with it. */
const LONGEST_WAIT_S = 86_400;

const OWN_CHANNEL = ['preferredNotifChannel'];

/** Older versions keep the user's choice in another file, which settings.json would overrule. */
function hasOlderChoice(): boolean {
  const file = join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json');
  return (attempt(() => valueAt(readSettings(file, 'strict'), OWN_CHANNEL)) ?? 'auto') !== 'auto';
}

const setup = hookSetup({
  owner: id,
  file: settingsFile,
  dialect: 'strict',
  // A hook for a tool's end would start a process for every call. The transcript tells the same.
  events: {
    UserPromptSubmit: undefined,
    PermissionRequest: 'approval',
    Elicitation: 'question',
    Notification: undefined,
    Stop: 'done',
    StopFailure: 'failed',
    SessionEnd: undefined,
  },
  // In iTerm2, Ghostty and kitty it would send a second notification.
  get values() {
    return hasOlderChoice() ? [] : [{ path: OWN_CHANNEL, value: 'notifications_disabled', override: 'never' } as const];
  },
  hooks(call) {
    const waits = call.event === 'PermissionRequest';
    const hook = {
      type: 'command',
      command: anyShellCommand({ ...call, waits }),
      timeout: waits ? LONGEST_WAIT_S : 10,
    };
    return [IN_BACKGROUND.has(call.event) ? { ...hook, async: true } : hook];
  },
});

export const claude: Agent = {
  id,
  name,
  ...setup,
  afterInstall: 'Claude Code takes up the hooks by itself.',
  profileVariable: 'CLAUDE_CONFIG_DIR',
  profileFolder,
  isInstalled: () => isOnPath('claude'),
  translate,
  observe,
  follow,
  answer,
  sample: sampleToolEvent,
  checks: [
    () => checkSyntax({ id, name, dialect: 'strict', tolerates: ['bom', 'utf16', 'empty'] }, settingsFile()),
    () => checkSettings(managedFolder()),
  ],
};

const managedFolder = (): string =>
  pathFor({
    windows: join(process.env.ProgramFiles ?? 'C:\\Program Files', 'ClaudeCode'),
    macos: '/Library/Application Support/ClaudeCode',
    linux: '/etc/claude-code',
  });

export function checkSettings(folder: string): ReturnType<typeof checkSwitches> {
  const additions = join(folder, 'managed-settings.d');
  const added = namesIn(additions).filter((file) => /^[^.].*\.json$/.test(file));
  const managed = [
    join(folder, 'managed-settings.json'),
    ...added.toSorted().map((file) => join(additions, file)),
  ].toReversed();
  const project = ['settings.local.json', 'settings.json'].map((file) => join(process.cwd(), '.claude', file));
  return checkSwitches(id, name, {
    disableAllHooks: [...managed, ...project, settingsFile()],
    allowManagedHooksOnly: managed,
    strictPluginOnlyCustomization: managed,
  });
}
