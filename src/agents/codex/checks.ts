import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../system/errors.ts';
import type { Finding } from '../finding.ts';
import { fields } from '../payload.ts';
import { findHook } from '../shared/hook-list.ts';
import { switchedOff } from '../shared/switches.ts';
import { configFile, readToml, ringsItself } from './config.ts';
import { codexFile, hookList } from './hooks.ts';
import { ownTerminalEnv } from '../../platform/variables.ts';

export const TRUST_ADVICE =
  'Start Codex and trust toastbell\'s hooks at "Hooks need review": it runs none until you have.';

export function checkConfig(requirements: string): Finding[] {
  if (readToml(requirements)?.allow_managed_hooks_only === true)
    return [switchedOff('codex', 'Codex', 'allow_managed_hooks_only is on', requirements)];
  const file = configFile();
  const config = readToml(file);
  if (!config)
    return [{ id: 'codex.trust', status: 'unknown', message: `Cannot read ${file}, where Codex keeps its trust.` }];
  const features = fields(config.features);
  if (features.hooks === false) return [switchedOff('codex', 'Codex', 'features.hooks is off', file)];
  const hasDaemon = features.daemon_auto_start !== false;
  const soundsTwice = fields(config.tui).notifications !== false && (hasDaemon || !ringsItself(ownTerminalEnv()));
  return [trustFinding(fields(fields(config.hooks).state)), ...(soundsTwice ? [ownBell] : [])];
}

/** Only that trust was given can be seen. Whether its hash still fits is Codex's to say. */
function trustFinding(state: Readonly<Record<string, unknown>>): Finding {
  // Codex resolves the links in CODEX_HOME, but not those in its default folder.
  const folder = (process.env.CODEX_HOME && attempt(() => realpathSync.native(codexFile('')))) || codexFile('');
  const untrusted = Object.keys(hookList.events).filter((event) => {
    const snakeCase = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
    const [group, , index] = findHook(hookList, event)?.place ?? [];
    const { trusted_hash, enabled } = fields(state[`${join(folder, 'hooks.json')}:${snakeCase}:${group}:${index}`]);
    return !trusted_hash || enabled === false;
  });
  return untrusted.length
    ? {
        id: 'codex.trust',
        status: 'fault',
        message: `Codex does not trust the hooks for ${untrusted.join(', ')}.`,
        fix: TRUST_ADVICE,
      }
    : { id: 'codex.trust', status: 'ok', message: "Codex has been told to trust toastbell's hooks." };
}

const ownBell: Finding = {
  id: 'codex.own-bell',
  status: 'warning',
  message: "Codex's own notifications are on, so an alert may sound twice.",
  fix: "Set notifications = false under [tui] in Codex's config.toml.",
};
