import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export const isWindows = process.platform === 'win32';

export const repoFile = (...parts: string[]): string => resolve(import.meta.dirname, '../..', ...parts);

/** A file that setup.sh provides. */
export const rigFile = (...parts: string[]): string =>
  join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'toastbell-rig', ...parts);

/** A schema or published settings file. These live beside the repository; see `needs('data')`. */
export const dataFile = (...parts: string[]): string => repoFile('../shared/data', ...parts);

export const geminiScript = rigFile('gemini/node_modules/@google/gemini-cli/bundle/gemini.js');
