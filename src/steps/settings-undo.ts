import { fingerprint, readBackup, removeBackup } from './backups.ts';
import { isHardLinked, linkTarget, remove, removeEmptyFolders, removeLeftovers, requireWritable } from './disk.ts';
import { Draft, isHollow, nameOf } from './draft.ts';
import type { Journal } from './journal.ts';
import { writtenValues } from './ownership.ts';
import { orForgetting, unifiedDiff } from './plans.ts';
import type { SettingsRecord } from './records.ts';
import { readSettingsText, writeSettingsText } from './settings-file.ts';
import type { Plan } from './step.ts';

/** A file's text before and after the undo. Undefined stands for no file. */
interface Undoing extends Pick<Plan, 'changes' | 'notes'> {
  readonly text?: string;
  readonly restored?: string;
}

export function planSettingsUndo(record: SettingsRecord, journal: Journal): Plan {
  const { text, restored, changes, notes } = undoing(record);
  return {
    changes: orForgetting(changes),
    notes,
    diff: () => unifiedDiff(record.target, text, restored),
    apply() {
      // The owner may save the file between the plan and its use.
      const now = undoing(record);
      const file = linkTarget(record.target);
      if (now.restored === now.text) removeLeftovers(file);
      else if (now.restored === undefined) remove(file);
      else writeSettingsText(file, now.restored);
      removeEmptyFolders(record.made);
      removeBackup(record);
      journal.drop(record);
    },
  };
}

function undoing(record: SettingsRecord): Undoing {
  const { target, created } = record;
  const text = readSettingsText(target);
  if (!text?.trim()) return { text, restored: text, changes: [], notes: [] };

  const draft = new Draft(record, text);
  const altered = record.entries.filter((entry) => draft.indexOf(entry) < 0 && draft.valueAt([...entry.path, 0]));
  draft.withdraw(writtenValues(record, draft), record.entries);

  const isUntouched = record.untouched.includes(fingerprint(text));
  // A file that the user has since linked into a dotfiles folder is theirs.
  const goes = created === linkTarget(target) && !isHardLinked(target) && (isUntouched || isHollow(draft.text));
  const original = isUntouched && !created ? readBackup(record) : undefined;
  const restored = goes ? undefined : (original ?? draft.text);
  if (restored !== text) requireWritable(target);

  const entryNotes = altered.map(({ path }) => `${nameOf(path)} stays, as you have changed toastbell's entry in it`);
  return {
    text,
    restored,
    changes: goes ? ['remove the file, which toastbell created'] : draft.changes,
    notes: isUntouched ? [] : [...draft.notes, ...entryNotes],
  };
}
