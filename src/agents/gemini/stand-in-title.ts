import { basename } from 'node:path';
import type { Session } from '../../sessions/session.ts';
import { isHeadless } from './own-notifications.ts';
import { effectiveSetting } from './settings.ts';

/**
 * Gemini sets a title only when its state changes. Just after SessionStart it is known to be ready. At any other time
 * the tab gets Gemini's plain title, as a guess at the state would be read back as a fact.
 */
export function standInTitle({ origin, cwd, requests, result }: Session, isAfterHook: boolean): string | undefined {
  if (isHeadless(origin) || effectiveSetting('ui.hideWindowTitle', cwd) === true) return undefined;
  const hasJustStarted = isAfterHook && requests.length === 0 && !result;
  const showsState = effectiveSetting('ui.dynamicWindowTitle', cwd) !== false;
  return `${hasJustStarted && showsState ? '◇  Ready' : 'Gemini CLI'} (${basename(cwd)})`;
}
