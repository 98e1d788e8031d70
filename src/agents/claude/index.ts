import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ObservedState, AgentEvent } from '../../sessions/event.ts';
import type { Session } from '../../sessions/session.ts';
import { attempt } from '../../system/errors.ts';
import type { Agent } from '../agent.ts';
import { anyShellCommand, isOnPath } from '../hook-command.ts';
import { fields, type Payload, text } from '../payload.ts';
import { hookSetup } from '../shared/hook-list.ts';
import { checkSwitches } from '../shared/switches.ts';
import { checkSyntax } from '../shared/syntax.ts';
import { sampleToolEvent, translateToolEvent } from '../shared/tool-events.ts';
import { withoutLeftOvers } from './background.ts';
import { pathFor } from '../../platform/os.ts';
import { namesIn } from '../../system/paths.ts';

const [id, name] = ['claude', 'Claude Code'];
const profileFolder = (): string => process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
const settingsFile = (): string => join(profileFolder(), 'settings.json');

/** Not the events of a turn's start and end: those must keep their order, and `claude -p` drops a late one. */
const IN_BACKGROUND = new Set(['PermissionRequest', 'PostToolUse', 'PostToolUseFailure']);

const setup = hookSetup({
  owner: id,
  file: settingsFile,
  dialect: 'strict',
  events: {
    UserPromptSubmit: undefined,
    PermissionRequest: 'approval',
    PostToolUse: undefined,
    PostToolUseFailure: undefined,
    Stop: 'done',
    StopFailure: 'failed',
    SessionEnd: undefined,
  },
  hooks: (call) => [
    {
      type: 'command',
      command: anyShellCommand(call),
      timeout: 10,
      ...(IN_BACKGROUND.has(call.event) && { async: true }),
    },
  ],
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
  observe: (session) => ({ state: statusOf(session) }),
  sample: sampleToolEvent,
  checks: [
    () => checkSyntax({ id, name, dialect: 'strict', tolerates: ['bom', 'utf16', 'empty'] }, settingsFile()),
    () => checkSettings(managedFolder()),
  ],
};

function translate(event: string, payload: Payload): AgentEvent | undefined {
  // Cursor runs Claude Code's hooks too.
  if ('cursor_version' in payload) return undefined;
  const translated = translateToolEvent(event, payload);
  return translated && withoutLeftOvers(translated, payload);
}

/** It also waits in dialogs that the user has opened. */
const REQUESTS = new Set(['permission prompt', 'input needed', 'sandbox request', 'worker request']);

/** From an undocumented status file, which tells of a Yes, a No or an Esc at once. */
function statusOf({ transcript = '', origin }: Session): ObservedState | undefined {
  const file = join(transcript, '..', '..', '..', 'sessions', `${origin.pid}.json`);
  const { status, waitingFor } = fields(attempt(() => JSON.parse(readFileSync(file, 'utf8'))));
  if (status === 'waiting') return REQUESTS.has(text(waitingFor)) ? status : undefined;
  // "shell" is idle with a command in the background.
  return status === 'busy' ? 'working' : status === 'idle' || status === 'shell' ? 'idle' : undefined;
}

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
