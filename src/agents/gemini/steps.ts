import { join } from 'node:path';
import { version } from '../../package.ts';
import { filesStep } from '../../steps/files-step.ts';
import type { WantedValue } from '../../steps/settings-step.ts';
import type { Step } from '../../steps/step.ts';
import type { Choices } from '../agent.ts';
import { settingsWithSwitches } from './approvals/switches.ts';
import { extensionsAreBarred, hookGroups } from './hooks.ts';
import { extensionFolder, extensionHooksFile } from './paths.ts';

const owner = 'gemini';

export const steps = (choices: Choices): Step[] => [
  ...(extensionsAreBarred() ? [] : [extensionStep(choices)]),
  userSettingsStep(choices),
];

/** An extension's hooks run in untrusted folders, and survive Gemini's own saves. */
function extensionStep(choices: Choices): Step {
  const hooks = Object.fromEntries(hookGroups(choices).map(([event, group]) => [event, [group]]));
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  const files = {
    [join(extensionFolder(), 'gemini-extension.json')]: json({ name: 'toastbell', version }),
    [extensionHooksFile()]: json({ hooks }),
  };
  return filesStep({ owner, target: extensionFolder(), files, wholeFolder: true });
}

function userSettingsStep(choices: Choices): Step {
  const groups = extensionsAreBarred() ? hookGroups(choices) : [];
  const entries = groups.map(([event, item]) => ({ path: ['hooks', event], item }));
  const values = methodValues(choices);
  const step = settingsWithSwitches(() => ({ values, entries }));
  const barred = 'security.allowedExtensions bars extensions, so the hooks are here: untrusted folders get none';
  return {
    ...step,
    plan(journal, options) {
      const plan = step.plan(journal, options);
      return { ...plan, notes: [...plan.notes, ...(entries.length ? [barred] : [])] };
    },
  };
}

export function methodValues({ config, explicit }: Choices): WantedValue[] {
  if (config['install.method'] === 'off') return [];
  const override = explicit.has('install.method') ? 'always' : 'once';
  return [
    { path: ['general', 'enableNotifications'], value: true, override },
    { path: ['general', 'notificationMethod'], value: config['install.method'], override },
  ];
}
