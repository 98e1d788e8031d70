import { resolve } from 'node:path';
import type { AgentEvent } from '../../sessions/event.ts';
import { windowsPowerShell } from '../../platform/windows/shells.ts';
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
import { fields, items, type Payload, text } from '../payload.ts';
import { isEndUndecided } from '../shared/children.ts';
import { hookSetup } from '../shared/hook-list.ts';
import { checkSwitches } from '../shared/switches.ts';
import { checkSyntax } from '../shared/syntax.ts';
import { sampleToolEvent, sessionFields, translateToolEvent } from '../shared/tool-events.ts';
import { readJson } from '../transcript.ts';
import { pathFor } from '../../platform/os.ts';
import { type Origin, platform } from '../../platform/platform.ts';
import { expandHome } from '../../system/paths.ts';

const [id, name] = ['qwen', 'Qwen Code'];

/** Qwen expands a leading ~ by itself. */
const profileFolder = (): string => expandHome(process.env.QWEN_HOME || '~/.qwen');
const settingsFile = (): string => resolve(profileFolder(), 'settings.json');

const systemSettingsFile = (): string =>
  process.env.QWEN_CODE_SYSTEM_SETTINGS_PATH ||
  pathFor({
    windows: 'C:\\ProgramData\\qwen-code\\settings.json',
    macos: '/Library/Application Support/QwenCode/settings.json',
    linux: '/etc/qwen-code/settings.json',
  });

/** Its payloads carry their time, so their order does not matter. In the background, PreToolUse can deny nothing. */
const IN_BACKGROUND = new Set(['UserPromptSubmit', 'PermissionRequest', 'PreToolUse', 'PostToolBatch', 'Notification']);

const setup = hookSetup({
  owner: id,
  file: settingsFile,
  dialect: 'comments',
  events: {
    UserPromptSubmit: undefined,
    PermissionRequest: 'approval',
    PreToolUse: undefined,
    PostToolBatch: undefined,
    Stop: 'done',
    StopFailure: 'failed',
    SessionEnd: undefined,
    Notification: undefined,
  },
  matchers: { Notification: 'idle_prompt' },
  // Its own bell is on by default, and would be a second one.
  values: [{ path: ['general', 'terminalBell'], value: false, override: 'never' }],
  hooks(call) {
    // Older versions count the timeout in milliseconds, and newer ones do from 1000 up.
    const hook = (command: string, more?: object) => ({
      type: 'command',
      command,
      timeout: 10_000,
      ...more,
      ...(IN_BACKGROUND.has(call.event) && { async: true }),
    });
    return [
      ...(unixHomes(call).length ? [hook(onUnix(call))] : []),
      ...(windowsHomes(call).length ? [hook(onWindows(call), { shell: 'powershell' })] : []),
    ];
  },
  // Always Windows PowerShell, and with the user's profile.
  invocation: ({ command }) =>
    platform.windows
      ? { program: windowsPowerShell(), args: ['-Command', text(command)] }
      : inUsualShell(text(command)),
});

/** The parent of StopFailure's hook is a short-lived process with no terminal. Qwen's launcher has the session's. */
const LAUNCHER = 'QWEN_CODE_LAUNCHER_PID';

const onUnix = (call: HookCall): string =>
  shellCommand(call).replace(' $PPID ', (pid) => (call.event === 'StopFailure' ? ` $${LAUNCHER}${pid}` : pid));

function onWindows(call: HookCall): string {
  if (call.event !== 'StopFailure') return powerShellCommand(call);
  const pid = `[Environment]::GetEnvironmentVariable('${LAUNCHER}')`;
  const command = powerShellCommand({ ...call, form: 'node' });
  return `try { if (${pid}) { [System.Environment]::SetEnvironmentVariable('TOASTBELL_AGENT_PID', ${pid}) } } catch {}; ${command}`;
}

export const qwen: Agent = {
  id,
  name,
  ...setup,
  profileVariable: 'QWEN_HOME',
  profileFolder,
  afterInstall: 'Restart Qwen Code if it is running.',
  isInstalled: () => isOnPath('qwen'),
  translate,
  // Once it has said that it is idle, its processes need not be looked at.
  observe: (session) => (session.turn.idleAt === undefined && isEndUndecided(session) ? { state: 'working' } : {}),
  givesCommandsTerminals: true,
  sample: sampleToolEvent,
  checks: [
    () => checkSyntax({ id, name, dialect: 'comments', tolerates: ['bom'], harm: 'starting' }, settingsFile()),
    () =>
      checkSwitches(id, name, {
        disableAllHooks: [systemSettingsFile(), resolve('.qwen', 'settings.json'), settingsFile()],
      }),
  ],
};

/** Only its terminal interface tells when it is idle. A transcript lies in projects/FOLDER/chats. */
const isInTerminal = (transcript: string, { pid }: Origin): boolean =>
  readJson(resolve(transcript, '../../../../sessions', `${pid}.json`)).kind === 'tui';

function translate(event: string, payload: Payload, origin: Origin): AgentEvent | undefined {
  if (payload.notification_type === 'idle_prompt' && text(payload.session_id))
    return { ...sessionFields(payload), turnId: undefined, kind: 'idle' };
  const isBatch = (payload.hook_event_name ?? event) === 'PostToolBatch';
  const common = translateToolEvent(event, isBatch ? { ...payload, hook_event_name: 'UserPromptSubmit' } : payload);
  // Its events carry their time, but only some a turn's id. Yes and Esc each fire one.
  const translated = common && { ...common, turnId: undefined, endsWithEvent: true };
  if (translated?.kind === 'done')
    return { ...translated, expectsIdle: isInTerminal(text(payload.transcript_path), origin) };
  if (translated?.kind !== 'prompt' || payload.prompt) return translated;
  const calls = items(payload.tool_calls).map(fields);
  // Esc cancels the batch and ends the turn. After any other batch comes an empty prompt that nobody typed.
  const isCancelled = calls.length > 0 && calls.every(({ status }) => status === 'cancelled');
  return { ...translated, kind: isCancelled ? 'interrupt' : 'progress' };
}
