import { join } from 'node:path';
import which from 'which';
import { UserError } from '../../errors.ts';
import { isWindows } from '../../home.ts';
import { valueAt } from '../../jsonc/parse.ts';
import { version } from '../../package.ts';
import { filesStep } from '../../steps/files-step.ts';
import { readSettings } from '../../steps/settings-file.ts';
import { settingsStep } from '../../steps/settings-step.ts';
import type { Step } from '../../steps/step.ts';
import { windowsPowerShell } from '../../windows/shells.ts';
import type { Choices, Invocation } from '../agent.ts';
import { hookCommand } from '../hook-command.ts';
import { text } from '../payload.ts';
import { extensionFolder, extensionHooksFile, userSettingsFile } from './paths.ts';

const owner = 'gemini';

/** As few as will do, since Gemini waits for each. */
export const events = { SessionStart: undefined, Notification: 'approval', AfterAgent: 'done' } as const;

export const steps = (choices: Choices): Step[] => [extensionStep(choices), ...settingsSteps(choices)];

const hookGroup = (event: string, { config }: Choices): object => ({
  hooks: [
    { type: 'command', name: 'toastbell', timeout: 10_000, command: hookCommand(owner, event, config['install.hook']) },
  ],
});

/** An extension's hooks run in untrusted folders, and survive Gemini's own saves. */
function extensionStep(choices: Choices): Step {
  const hooks = Object.fromEntries(Object.keys(events).map((event) => [event, [hookGroup(event, choices)]]));
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  const files = {
    [join(extensionFolder(), 'gemini-extension.json')]: json({ name: 'toastbell', version }),
    [extensionHooksFile()]: json({ hooks }),
  };
  return filesStep({ owner, target: extensionFolder(), files, wholeFolder: true });
}

function settingsSteps({ config, explicit }: Choices): Step[] {
  if (config['install.method'] === 'off') return [];
  const override = explicit.has('install.method') ? ('always' as const) : ('once' as const);
  const values = [
    { path: ['general', 'enableNotifications'], value: true, override },
    { path: ['general', 'notificationMethod'], value: config['install.method'], override },
  ];
  return [settingsStep({ owner, file: userSettingsFile(), dialect: 'comments', create: true, values })];
}

export function installedHook(event: string): Invocation {
  const groups = valueAt(readSettings(extensionHooksFile(), 'strict') ?? {}, ['hooks', event]);
  const command = text((groups as { hooks?: { command?: unknown }[] }[] | undefined)?.[0]?.hooks?.[0]?.command);
  if (!command) throw new UserError('Gemini CLI has no toastbell hook.', 'Run "toastbell install".');
  if (!isWindows) return { program: 'bash', args: ['-c', command] };
  const withExitCode = `${command}; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }`;
  return { program: geminiPowerShell(), args: ['-NoProfile', '-NonInteractive', '-Command', withExitCode] };
}

function geminiPowerShell(): string {
  const comSpec = process.env.ComSpec ?? '';
  if (/(powershell|pwsh)\.exe$/i.test(comSpec)) return comSpec;
  return which.sync('pwsh.exe', { nothrow: true }) ?? windowsPowerShell();
}
