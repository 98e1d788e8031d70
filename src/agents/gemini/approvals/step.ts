import { attempt } from '../../../system/errors.ts';
import { fingerprint } from '../../../setup/engine/backups.ts';
import { readBytes } from '../../../settings-files/disk.ts';
import { nothingToDo } from '../../../setup/engine/plans.ts';
import { encode } from '../../../settings-files/encoding.ts';
import { filesStep } from '../../../setup/engine/files-step.ts';
import type { Step } from '../../../setup/engine/step.ts';
import { planUndo } from '../../../setup/engine/undo.ts';
import { ownFiles, policyFile, wantedFile } from './files.ts';
import { isAllOurs, isBlank, policyIn, ranked, readPolicy } from './policy.ts';

/** No agent, so that `install` leaves the rules alone. */
const owner = 'approvals';

/** Mends rules that can outrank a denial, such as those of 0.1.0. Undefined where there are none. */
export function mendRulesStep(): Step | undefined {
  const { text, rules } = readPolicy();
  return rules.length > 0 && (policyFile() !== wantedFile() || ranked(text) !== text) ? policyStep(text) : undefined;
}

/** Saves this text, with its rules mended. The file goes with the last thing in it. */
export function policyStep(edited: string): Step {
  const [text, target] = [ranked(edited), wantedFile()];
  const uneditedText = isAllOurs(policyIn(text)) ? text : '';
  const files = { [target]: encode(text) };
  const steps = [
    isBlank(text) ? removal(target) : filesStep({ owner, target, files, uneditedText }),
    ...ownFiles()
      .filter((file) => file !== target)
      .map(removal),
  ];
  return {
    owner,
    target,
    plan(journal, options) {
      const plans = steps.map((step) => step.plan(journal, options));
      return {
        changes: plans.flatMap(({ changes }) => changes),
        notes: plans.flatMap(({ notes }) => notes),
        diff: () => plans.map((plan) => plan.diff()).join(''),
        apply: () => plans.forEach((plan) => plan.apply()),
      };
    },
  };
}

export const removalSteps = (): Step[] => ownFiles().map(removal);

/** A file with no record goes only if it has toastbell's heading or rules, and a copy stays if it holds anything else. */
function removal(target: string): Step {
  return {
    owner,
    target,
    plan(journal) {
      const text = readBytes(target)?.toString() ?? '';
      const unedited = attempt(() => isAllOurs(policyIn(text))) ? undefined : fingerprint('');
      const unrecorded = {
        kind: 'files' as const,
        owner,
        target,
        made: [],
        files: [target],
        wholeFolder: false,
        unedited,
      };
      const record =
        journal.find('files', target) ??
        (text.includes('toastbell') || attempt(() => policyIn(text).rules.length) ? unrecorded : undefined);
      return record ? planUndo(record, journal) : nothingToDo;
    },
  };
}
