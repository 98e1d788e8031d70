import type { Check } from '../../finding.ts';
import { checkSyntax } from '../../shared/syntax.ts';
import { checkAllowedTools } from '../approvals/check.ts';
import { extensionHooksFile, userSettingsFile } from '../paths.ts';
import { settingsFiles } from '../settings.ts';
import { checkDoubles } from './doubles.ts';
import { checkInstalled } from './installed.ts';
import { checkOverrides } from './overrides.ts';
import { checkSwitches } from './switches.ts';
import { checkUserHooks } from './user-hooks.ts';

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
