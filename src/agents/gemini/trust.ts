import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt } from '../../system/errors.ts';
import { isWithin } from '../../system/files.ts';
import { readSettings } from '../../settings-files/settings-file.ts';
import { geminiFile } from './paths.ts';

/** Gemini's own verdict on a folder: the environment's, else that of the longest rule which covers it. */
export function isTrusted(folder: string, asksForTrust: boolean): boolean {
  const { GEMINI_RESTRICTED_MODE, GEMINI_CLI_TRUST_WORKSPACE, GEMINI_CLI_TRUSTED_FOLDERS_PATH } = process.env;
  if (GEMINI_RESTRICTED_MODE === 'true' || GEMINI_CLI_TRUST_WORKSPACE === 'false') return false;
  if (GEMINI_CLI_TRUST_WORKSPACE === 'true' || !asksForTrust) return true;

  const file = GEMINI_CLI_TRUSTED_FOLDERS_PATH || geminiFile('trustedFolders.json');
  const realFolder = real(folder);
  const [longest] = Object.entries(attempt(() => readSettings(file, 'comments')) ?? {})
    .filter(([path, level]) => isWithin(real(level === 'TRUST_PARENT' ? dirname(path) : path), realFolder))
    .toSorted(([one], [other]) => other.length - one.length);
  return longest !== undefined && longest[1] !== 'DO_NOT_TRUST';
}

const real = (path: string): string => attempt(() => realpathSync.native(path)) ?? path;
