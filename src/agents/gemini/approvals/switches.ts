// The approval mode and the ban on yolo. The journal alone remembers them, so that no set-up can bring one back.
import { Draft, samePath } from '../../../setup/engine/draft.ts';
import type { WantedHooks } from '../../../setup/engine/hooks.ts';
import type { Journal } from '../../../setup/engine/journal.ts';
import { writtenValues } from '../../../setup/engine/ownership.ts';
import { readSettingsText } from '../../../settings-files/settings-file.ts';
import { settingsStep, type WantedValue } from '../../../setup/engine/settings-step.ts';
import type { Step } from '../../../setup/engine/step.ts';
import { userSettingsFile } from '../paths.ts';

export const MODE = { path: ['general', 'defaultApprovalMode'], strict: 'plan' };
export const NO_YOLO = { path: ['security', 'disableYoloMode'], strict: true };

/** Keeps these in Gemini's user settings, beside the switches that are recorded already. */
export function settingsWithSwitches(valuesIn: (journal: Journal) => WantedValue[], hooks?: WantedHooks): Step {
  const settings = { owner: 'gemini', file: userSettingsFile(), dialect: 'comments', create: true, hooks } as const;
  return {
    ...settingsStep(settings),
    plan(journal, options) {
      const values = valuesIn(journal);
      const switches = recordedValues(journal, settings.file).filter(
        (own) => switchAt(own) && !values.some((value) => samePath(value, own)),
      );
      // A repair would put back what has vanished, so any but the strictest value is forgotten instead.
      const kept = switches.filter((own) => !own.isGone || own.value === switchAt(own)?.strict);
      const plan = settingsStep({ ...settings, values: [...values, ...kept] }).plan(journal, options);
      const onlyForgets = kept.length < switches.length && !plan.diff();
      return onlyForgets ? { ...plan, changes: [] } : plan;
    },
  };
}

/** Sets one switch, and leaves the rest of the set-up as it is recorded. */
export const switchStep = ({ path }: { path: string[] }, value: unknown): Step =>
  settingsWithSwitches((journal) => [
    ...recordedValues(journal, userSettingsFile()).filter((own) => !switchAt(own)),
    { path, value, override: 'always' },
  ]);

const switchAt = (own: { path: string[] }) => [MODE, NO_YOLO].find((known) => samePath(known, own));

function recordedValues(journal: Journal, file: string): (WantedValue & { isGone: boolean })[] {
  const record = journal.find('settings', file);
  if (!record) return [];
  const draft = new Draft(record, readSettingsText(record.target));
  return writtenValues(record, draft).map(({ path, value }) => ({
    path,
    value,
    override: 'never',
    isGone: draft.valueAt(path) === undefined,
  }));
}
