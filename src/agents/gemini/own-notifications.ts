import type { Origin } from '../../alert.ts';
import { effectiveSetting } from './settings.ts';

/** Gemini's own notifications, where the user has them on. */
export function ownChannel({ env }: Origin, cwd: string): 'bell' | undefined {
  if (effectiveSetting('general.enableNotifications', cwd) !== true) return undefined;
  const method = effectiveSetting('general.notificationMethod', cwd) ?? 'auto';
  return method === 'bell' || (method === 'auto' && env.WT_SESSION) ? 'bell' : undefined;
}
