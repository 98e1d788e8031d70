import { isWindows } from '../../home.ts';
import { valueAt } from '../../jsonc/parse.ts';
import { readSettings } from '../../steps/settings-file.ts';
import type { Choices, Invocation } from '../agent.ts';
import { hookCommand, missingHook, usualPowerShell } from '../hook-command.ts';
import { fields, items, text } from '../payload.ts';
import { extensionHooksFile, userSettingsFile } from './paths.ts';
import { effectiveSetting } from './settings.ts';

export const HOOK_NAME = 'toastbell';

/** As few as will do, since Gemini waits for each. */
export const events = { SessionStart: undefined, Notification: 'approval', AfterAgent: 'done' } as const;

/** Our entry for each event's list of hooks. */
export const hookGroups = ({ config }: Choices): [event: string, group: object][] =>
  Object.keys(events).map((event) => {
    const command = hookCommand('gemini', event, config['install.hook']);
    return [event, { hooks: [{ type: 'command', name: HOOK_NAME, timeout: 10_000, command }] }];
  });

/** With any such list Gemini loads no extension that it has not installed itself. A project's list is that project's. */
export const extensionsAreBarred = (): boolean => items(effectiveSetting('security.allowedExtensions')).length > 0;

export function installedHook(event: string): Invocation {
  const file = extensionsAreBarred() ? userSettingsFile() : extensionHooksFile();
  const groups = items(valueAt(readSettings(file, 'comments'), ['hooks', event]));
  const hooks = groups.flatMap((group) => items(fields(group).hooks)).map(fields);
  const command = text(hooks.find(({ name }) => name === HOOK_NAME)?.command);
  if (!command) throw missingHook(file, 'gemini');
  if (!isWindows) return { program: 'bash', args: ['-c', command] };
  const withExitCode = `${command}; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }`;
  return { program: geminiPowerShell(), args: ['-NoProfile', '-NonInteractive', '-Command', withExitCode] };
}

function geminiPowerShell(): string {
  const comSpec = process.env.ComSpec ?? '';
  if (/(powershell|pwsh)\.exe$/i.test(comSpec)) return comSpec;
  return usualPowerShell();
}
