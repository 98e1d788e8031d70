import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Activity } from '../../alert.ts';
import type { Session } from '../../attention/session.ts';
import { attempt } from '../../errors.ts';
import { isMac, isWindows } from '../../home.ts';
import type { Agent } from '../agent.ts';
import { directHook, isOnPath, shellHook } from '../hook-command.ts';
import { fields } from '../payload.ts';
import { hookList } from '../shared/hook-list.ts';
import { checkSwitches } from '../shared/switches.ts';
import { sampleToolEvent, translateToolEvent } from '../shared/tool-events.ts';

const [id, name] = ['claude', 'Claude Code'];
const settingsFile = (): string => join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json');

/** Not the events of a turn's start and end: those must keep their order, and `claude -p` drops a late one. */
const IN_BACKGROUND = new Set(['PermissionRequest', 'PostToolUse', 'PostToolUseFailure']);

const { setup } = hookList({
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
  hook(event) {
    // On Windows its shell may be Git Bash or PowerShell. With `args` there is none.
    const { command, invocation } = shellHook(id, event, 'node');
    const direct = directHook(id, event);
    const how = isWindows ? { command: direct.program, args: direct.args } : { command };
    const entry = { type: 'command', ...how, timeout: 10, ...(IN_BACKGROUND.has(event) && { async: true }) };
    return { entry, invocation: isWindows ? direct : invocation };
  },
});

export const claude: Agent = {
  id,
  name,
  ...setup,
  afterInstall: 'Claude Code takes up the hooks by itself. On Windows they need version 2.1.139 or later.',
  isInstalled: () => isOnPath('claude'),
  // Cursor runs Claude Code's hooks too.
  translate: (event, payload) => ('cursor_version' in payload ? undefined : translateToolEvent(event, payload)),
  activity,
  sample: sampleToolEvent,
  checks: [() => checkSettings(managedFolder())],
};

/** From an undocumented status file, the only sign of a No or an Esc. */
function activity({ transcript = '', origin }: Session): Activity | undefined {
  const file = join(transcript, '..', '..', '..', 'sessions', `${origin.pid}.json`);
  const { status, waitingFor } = fields(attempt(() => JSON.parse(readFileSync(file, 'utf8'))));
  // It also waits in dialogs that the user has opened.
  if (status === 'waiting')
    return waitingFor === 'permission prompt' || waitingFor === 'input needed' ? status : undefined;
  return status === 'busy' ? 'working' : status === 'idle' ? 'idle' : undefined;
}

function managedFolder(): string {
  if (isWindows) return join(process.env.ProgramFiles ?? 'C:\\Program Files', 'ClaudeCode');
  return isMac ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
}

export function checkSettings(folder: string): ReturnType<typeof checkSwitches> {
  const managed = join(folder, 'managed-settings.json');
  const project = ['settings.local.json', 'settings.json'].map((file) => join(process.cwd(), '.claude', file));
  return checkSwitches(id, name, {
    disableAllHooks: [managed, ...project, settingsFile()],
    allowManagedHooksOnly: [managed],
  });
}
