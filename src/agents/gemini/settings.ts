import { join } from 'node:path';
import { attempt } from '../../errors.ts';
import { valueAt } from '../../jsonc/parse.ts';
import { readSettings } from '../../steps/settings-file.ts';
import { systemSettingsFile, userSettingsFile } from './paths.ts';

/** Strongest first. Without a folder, only those that hold everywhere. */
export const settingsFiles = (cwd?: string): string[] => [
  ...new Set([systemSettingsFile(), ...(cwd ? [join(cwd, '.gemini', 'settings.json')] : []), userSettingsFile()]),
];

/** A setting as each file has it, strongest first. A file that cannot be read is the doctor's to report. */
export function settingLayers(key: string, cwd?: string): { file: string; value: unknown }[] {
  const read = (file: string): unknown => attempt(() => valueAt(readSettings(file, 'comments'), key.split('.')));
  return settingsFiles(cwd)
    .map((file) => ({ file, value: read(file) }))
    .filter(({ value }) => value !== undefined);
}

export const effectiveSetting = (key: string, cwd?: string): unknown => settingLayers(key, cwd)[0]?.value;
