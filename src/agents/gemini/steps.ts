import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../system/package.ts';
import { removeEmptyFolders } from '../../settings-files/disk.ts';
import { filesStep } from '../../setup/engine/files-step.ts';
import { nothingToDo, undone } from '../../setup/engine/plans.ts';
import type { WantedValue } from '../../setup/engine/settings-step.ts';
import type { Step } from '../../setup/engine/step.ts';
import type { Choices } from '../agent.ts';
import { hookSetup, wantedHooks } from '../shared/hook-list.ts';
import { settingsWithSwitches } from './approvals/switches.ts';
import { extensionHooks, extensionsAreBarred, settingsHooks } from './hooks.ts';
import { extensionFolder } from './paths.ts';

/** An extension's hooks run in untrusted folders, and survive Gemini's own saves. */
export function steps(choices: Choices): Step[] {
  const extension = hookSetup(extensionHooks)
    .steps(choices)
    .flatMap((hooks) => [manifestStep(hooks), hooks]);
  const isBarred = extensionsAreBarred();
  return [...(isBarred ? extension.toReversed().map(undone) : extension), userSettingsStep(choices, isBarred)];
}

function manifestStep(hooksStep: Step): Step {
  const [target, hooksFile] = [extensionFolder(), hooksStep.target];
  const manifest = `${JSON.stringify({ name: 'toastbell', version }, null, 2)}\n`;
  const step = filesStep({ owner: 'gemini', target, files: { [join(target, 'gemini-extension.json')]: manifest } });
  return {
    ...step,
    undo(journal) {
      // An earlier step removes the hooks, so if they are still there this is a dry run.
      if (!existsSync(hooksFile) || hooksStep.undo!(journal).changes.length > 0) {
        const plan = step.undo!(journal);
        // Another home may have made the folder, so that this journal does not name it.
        const apply = (): void => {
          plan.apply();
          if (plan.changes.length > 0) removeEmptyFolders([target]);
        };
        return { ...plan, apply };
      }
      const record = journal.find('files', target);
      const notes = record ? ["the extension stays, as it holds hooks that are not this toastbell's"] : [];
      return { ...nothingToDo, notes, apply: () => record && journal.drop(record) };
    },
  };
}

function userSettingsStep(choices: Choices, holdsHooks: boolean): Step {
  const hooks = { ...wantedHooks(settingsHooks, choices), ...(!holdsHooks && { events: [] }) };
  const step = settingsWithSwitches(() => methodValues(choices), hooks);
  const barred = 'security.allowedExtensions bars extensions, so the hooks are here: untrusted folders get none';
  return {
    ...step,
    plan(journal, options) {
      const plan = step.plan(journal, options);
      return { ...plan, notes: [...plan.notes, ...(holdsHooks ? [barred] : [])] };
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
