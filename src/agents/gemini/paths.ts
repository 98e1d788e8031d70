import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathFor } from '../../platform/os.ts';

export const profileFolder = (): string => process.env.GEMINI_CLI_HOME || homedir();

export const geminiFile = (...parts: string[]): string => join(profileFolder(), '.gemini', ...parts);

export const userSettingsFile = (): string => geminiFile('settings.json');
export const extensionFolder = (): string => geminiFile('extensions', 'toastbell');
export const extensionHooksFile = (): string => join(extensionFolder(), 'hooks', 'hooks.json');

export const systemSettingsFile = (): string =>
  process.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH ||
  pathFor({
    windows: 'C:\\ProgramData\\gemini-cli\\settings.json',
    macos: '/Library/Application Support/GeminiCli/settings.json',
    linux: '/etc/gemini-cli/settings.json',
  });

export const systemDefaultsFile = (): string =>
  process.env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(dirname(systemSettingsFile()), 'system-defaults.json');
