import { basename, dirname } from 'node:path';
import { isSameFile } from '../../system/paths.ts';
import { fingerprint, readBackup, removeBackup } from './backups.ts';
import {
  isHardLinked,
  linkTarget,
  remove,
  removeEmptyFolders,
  removeLeftovers,
  requireWritable,
} from '../../settings-files/disk.ts';
import { Draft, isHollow } from './draft.ts';
import { type WantedHooks, withdrawHooks } from './hooks.ts';
import type { Journal } from './journal.ts';
import { writtenValues } from './ownership.ts';
import { orForgetting, unifiedDiff } from './plans.ts';
import type { SettingsRecord } from './records.ts';
import { readSettingsText, writeSettingsText } from '../../settings-files/settings-file.ts';
import type { Plan } from './step.ts';

/** A file's text before and after the undo. Undefined stands for no file. */
interface Undoing extends Pick<Plan, 'changes' | 'notes'> {
  readonly text?: string;
  readonly restored?: string;
}

interface Layout {
  readonly hooks?: WantedHooks | undefined;
  readonly blank?: object | undefined;
}

export function planSettingsUndo(record: SettingsRecord, journal: Journal, layout: Layout = {}): Plan {
  const { text, restored, changes, notes } = undoing(record, layout);
  return {
    changes: journal.find('settings', record.target) ? orForgetting(changes) : changes,
    notes,
    diff: () => unifiedDiff(record.target, text, restored),
    apply() {
      // The owner may save the file between the plan and its use.
      const now = undoing(record, layout);
      const file = linkTarget(record.target);
      if (now.restored === now.text) removeLeftovers(file);
      else if (now.restored === undefined) remove(file);
      else writeSettingsText(file, now.restored);
      removeEmptyFolders([...record.made, ...(layout.blank && record.made.length === 0 ? ownNamed(file) : [])]);
      removeBackup(record);
      journal.drop(record);
    },
  };
}

/** With no record, only a folder below one with toastbell's name is known to be its own. */
const ownNamed = (file: string): string[] => (basename(dirname(dirname(file))) === 'toastbell' ? [dirname(file)] : []);

function undoing(record: SettingsRecord, { hooks, blank }: Layout): Undoing {
  const { target, created } = record;
  const text = readSettingsText(target);
  if (!text?.trim()) return { text, restored: text, changes: [], notes: [] };

  const draft = new Draft(record, text);
  draft.withdraw(writtenValues(record, draft));
  withdrawHooks(draft, record, hooks);

  const isUntouched = record.untouched.includes(fingerprint(text));
  const isEmpty = blank ? draft.text.replace(/\s/g, '') === JSON.stringify(blank) : isHollow(draft.text);
  // A file with toastbell's name may have been made by another home, which has left since.
  const canRestore = record.backup && isUntouched;
  const isMade = created ? isSameFile(created, target) : blank && !canRestore && draft.changes.length > 0;
  // A file that the user has since linked into a dotfiles folder is theirs.
  const isLinked = isHardLinked(target) || (linkTarget(target) !== target && created === target);
  const goes = isMade && !isLinked && (isUntouched || isEmpty);
  const original = isUntouched && !created ? readBackup(record) : undefined;
  const restored = goes ? undefined : (original ?? draft.text);
  if (restored !== text) requireWritable(target);

  return {
    text,
    restored,
    changes: goes ? ['remove the file, which toastbell created'] : draft.changes,
    notes: isUntouched ? [] : draft.notes,
  };
}
