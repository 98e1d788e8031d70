import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../system/errors.ts';
import { valueAt } from '../../settings-files/parse.ts';
import { readSettings } from '../../settings-files/settings-file.ts';
import { systemDefaultsFile, systemSettingsFile, userSettingsFile } from './paths.ts';
import { isTrusted } from './trust.ts';

interface Layer {
  readonly file: string;
  readonly value: unknown;
}

const projectFile = (cwd: string): string => join(cwd, '.gemini', 'settings.json');

/** The files that Gemini must be able to read, strongest first. Without a folder, only those that hold everywhere. */
export const settingsFiles = (cwd?: string): string[] => [
  ...new Set([systemSettingsFile(), ...(cwd ? [projectFile(cwd)] : []), userSettingsFile(), systemDefaultsFile()]),
];

/** A setting as each file in force has it, strongest first. A file that cannot be read is the doctor's to report. */
export function settingLayers(key: string, cwd?: string): Layer[] {
  const read = (file: string): unknown => attempt(() => valueAt(readSettings(file, 'comments'), key.split('.')));
  return settingsFiles(cwd && hasSettingsInForce(cwd) ? cwd : undefined)
    .map((file) => ({ file, value: read(file) }))
    .filter(({ value }) => value !== undefined);
}

const hasSettingsInForce = (cwd: string): boolean =>
  existsSync(projectFile(cwd)) && isTrusted(cwd, effectiveSetting('security.folderTrust.enabled') !== false);

export const effectiveSetting = (key: string, cwd?: string): unknown => settingLayers(key, cwd)[0]?.value;

/** The layer that decides, unless it is the system's defaults, which give way to any value of the user's. */
export const rulingLayer = (key: string, cwd: string): Layer | undefined =>
  settingLayers(key, cwd).find(({ file }) => file !== systemDefaultsFile());
