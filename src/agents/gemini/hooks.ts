import type { Invocation } from '../agent.ts';
import { hookCommand, usualPowerShell } from '../hook-command.ts';
import { items, text } from '../payload.ts';
import { type HookList, hookSetup } from '../shared/hook-list.ts';
import { extensionHooksFile, userSettingsFile } from './paths.ts';
import { effectiveSetting } from './settings.ts';
import { platform } from '../../platform/platform.ts';

export const HOOK_NAME = 'toastbell';

/** As few as will do, since Gemini waits for each. */
export const events = { SessionStart: undefined, Notification: 'approval', AfterAgent: 'done' } as const;

export const extensionHooks: HookList = {
  owner: 'gemini',
  file: extensionHooksFile,
  dialect: 'strict',
  blank: {},
  events,
  hooks: (call) => [{ type: 'command', name: HOOK_NAME, timeout: 10_000, command: hookCommand(call) }],
  invocation({ command }) {
    if (!platform.windows) return { program: 'bash', args: ['-c', text(command)] };
    const withExitCode = `${text(command)}; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }`;
    return { program: geminiPowerShell(), args: ['-NoProfile', '-NonInteractive', '-Command', withExitCode] };
  },
};

export const settingsHooks: HookList = { ...extensionHooks, file: userSettingsFile, dialect: 'comments' };

/** With any such list Gemini loads no extension that it has not installed itself. A project's list is that project's. */
export const extensionsAreBarred = (): boolean => items(effectiveSetting('security.allowedExtensions')).length > 0;

export const installedHook = (event: string): Invocation =>
  hookSetup(extensionsAreBarred() ? settingsHooks : extensionHooks).installedHook(event);

function geminiPowerShell(): string {
  const comSpec = process.env.ComSpec ?? '';
  if (/(powershell|pwsh)\.exe$/i.test(comSpec)) return comSpec;
  return usualPowerShell();
}
