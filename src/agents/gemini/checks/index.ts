import type { Check, Finding } from '../../finding.ts';
import { checkSyntax } from '../../shared/syntax.ts';
import { checkAllowedTools } from '../approvals/check.ts';
import { extensionHooksFile, userSettingsFile } from '../paths.ts';
import { settingsFiles } from '../settings.ts';
import { checkDoubles } from './doubles.ts';
import { checkOverrides } from './overrides.ts';
import { checkSwitches } from './switches.ts';
import { checkUserHooks } from './user-hooks.ts';
import { isOnPath } from '../../hook-command.ts';

const reader = { id: 'gemini', name: 'Gemini CLI', dialect: 'comments', harm: 'starting' } as const;
const hooksReader = { ...reader, dialect: 'strict', harm: "running toastbell's hooks" } as const;

export const checks: readonly Check[] = [
  checkInstalled,
  () => checkSyntax(reader, userSettingsFile(), settingsFiles(process.cwd())),
  () => checkSyntax(hooksReader, extensionHooksFile()),
  checkSwitches,
  checkDoubles,
  checkOverrides,
  checkUserHooks,
  checkAllowedTools,
];

function checkInstalled(): Finding[] {
  const id = 'gemini.installed';
  if (isOnPath('gemini')) return [{ id, status: 'ok', message: 'Gemini CLI is installed.' }];
  const fix = 'To use it, run "npm install -g @google/gemini-cli".';
  return [{ id, status: 'warning', message: 'Gemini CLI is not installed, or not on the PATH.', fix }];
}
