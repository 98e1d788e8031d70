import type { Check } from '../../../finding.ts';
import { checkAllowedTools } from '../approvals/check.ts';
import { checkDoubles } from './doubles.ts';
import { checkInstalled } from './installed.ts';
import { checkOverrides } from './overrides.ts';
import { checkSwitches } from './switches.ts';
import { checkSyntax } from './syntax.ts';
import { checkUserHooks } from './user-hooks.ts';

export const checks: readonly Check[] = [
  checkInstalled,
  checkSyntax,
  checkSwitches,
  checkDoubles,
  checkOverrides,
  checkUserHooks,
  checkAllowedTools,
];
