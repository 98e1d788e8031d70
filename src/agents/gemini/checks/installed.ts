import type { Finding } from '../../finding.ts';
import { isOnPath } from '../../hook-command.ts';

export function checkInstalled(): Finding[] {
  const id = 'gemini.installed';
  if (isOnPath('gemini')) return [{ id, status: 'ok', message: 'Gemini CLI is installed.' }];
  const fix = 'To use it, run "npm install -g @google/gemini-cli".';
  return [{ id, status: 'warning', message: 'Gemini CLI is not installed, or not on the PATH.', fix }];
}
