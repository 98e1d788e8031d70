import { call } from '../transport/calls.ts';
import type { Config } from '../config/schema.ts';
import { type Changes, saveSettings } from '../config/write.ts';
import { isSetUp } from './connections.ts';
import { install, type SetupReport } from './install.ts';
import { withSetupLock } from './lock.ts';

/** Saves settings, and applies again the set-up steps that depend on them. The notifier reads the rest at each event. */
export async function configure(changes: Changes): Promise<SetupReport> {
  await withSetupLock(() => saveSettings(changes));
  await call('ping', null);
  const aboutSetup = Object.entries(changes).filter(([key]) => key.startsWith('install.'));
  if (aboutSetup.length === 0 || !isSetUp()) return { steps: [], advice: [] };
  const settings: Partial<Config> = Object.fromEntries(aboutSetup.filter(([, value]) => value !== undefined));
  return install({ settings, agents: [] });
}
