// What keeps Windows from running toastbell's scripts.
import { readdirSync, readFileSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../system/errors.ts';
import { runProgram } from '../../system/programs.ts';
import { readValue } from './registry.ts';

const POLICY_KEYS = {
  'Windows PowerShell': 'Software\\Policies\\Microsoft\\Windows\\PowerShell',
  'PowerShell 7': 'Software\\Policies\\Microsoft\\PowerShellCore',
};

export interface GroupPolicy {
  readonly shell: string;
  readonly policy: string;
  readonly key: string;
}

/** The execution policies that refuse an unsigned script even under Bypass. The machine's goes before the user's. */
export const refusingPolicies = (): GroupPolicy[] =>
  Object.entries(POLICY_KEYS).flatMap(([shell, path]) => {
    const ruling = policyAt('HKLM', path) ?? policyAt('HKCU', path);
    return ruling && /^(Restricted|AllSigned)$/i.test(ruling.policy) ? [{ shell, ...ruling }] : [];
  });

function policyAt(root: string, path: string): Omit<GroupPolicy, 'shell'> | undefined {
  const defers = readValue(`${root}\\${path}`, 'UseWindowsPowerShellPolicySetting') === 1;
  const key = `${root}\\${defers ? POLICY_KEYS['Windows PowerShell'] : path}`;
  const enabled = readValue(key, 'EnableScripts');
  const policy = enabled === 0 ? 'Restricted' : enabled === 1 && readValue(key, 'ExecutionPolicy');
  return policy ? { policy: String(policy), key } : undefined;
}

/** Such as "FullLanguage". Undefined where that PowerShell does not tell. */
export async function languageMode(shell: string): Promise<string | undefined> {
  const args = ['-NoProfile', '-NonInteractive', '-Command', '$ExecutionContext.SessionState.LanguageMode'];
  return /\w+Language/.exec(await runProgram(shell, args, 15_000).catch(() => ''))?.[0];
}

const markOf = (file: string): string => `${file}:Zone.Identifier`;

/** The scripts and addons below a folder that carry the Mark of the Web: zone 3 is the internet, 4 untrusted sites. */
export const markedAsDownloaded = (folder: string): string[] =>
  (attempt(() => readdirSync(folder, { recursive: true, encoding: 'utf8' })) ?? [])
    .filter((name) => /\.(ps[dm]?1|js|node)$/.test(name))
    .map((name) => join(folder, name))
    .filter((file) => /^ZoneId=[34]/m.test(attempt(() => readFileSync(markOf(file), 'utf8')) ?? ''));

export const removeMark = (file: string): void => unlinkSync(markOf(file));
