import type { Finding } from '../../../finding.ts';
import { openJournal } from '../../../steps/journal.ts';
import { isOnPath } from '../../hook-command.ts';

export function checkInstalled(): Finding[] {
  const id = 'gemini.installed';
  if (isOnPath('gemini')) return [{ id, status: 'ok', message: 'Gemini CLI is installed.' }];
  if (isOnPath('agy') && !openJournal().records.some(({ owner }) => owner === 'antigravity')) {
    const message = "Antigravity CLI (agy) is installed instead of Gemini CLI, and does not run Gemini's hooks.";
    return [{ id, status: 'fault', message, fix: 'Run "toastbell install --agent antigravity".' }];
  }
  const fix = 'To use it, run "npm install -g @google/gemini-cli".';
  return [{ id, status: 'warning', message: 'Gemini CLI is not installed, or not on the PATH.', fix }];
}
