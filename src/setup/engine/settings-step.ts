import { attempt, UserError } from '../../system/errors.ts';
import type { Dialect } from '../../settings-files/dialect.ts';
import { fingerprint, saveBackup } from './backups.ts';
import { linkTarget, requireWritable } from '../../settings-files/disk.ts';
import { Draft, samePath, type Shorthand } from './draft.ts';
import { asStored, sameRecord, type Journal } from './journal.ts';
import { blankRecord, unrecordedValues, writtenValues } from './ownership.ts';
import { nothingToDo, orRecording, ownFolders, unifiedDiff, union } from './plans.ts';
import { holdsOurHook, keepHooks, type WantedHooks } from './hooks.ts';
import { reconcileValue, type WantedValue } from './reconcile.ts';
import type { SettingsRecord } from './records.ts';
import { readSettingsText, writeSettingsText } from '../../settings-files/settings-file.ts';
import { planSettingsUndo } from './settings-undo.ts';
import type { Plan, Step } from './step.ts';

export type { WantedValue };

export interface SettingsStepOptions {
  readonly owner: string;
  readonly file: string;
  readonly dialect: Dialect;
  /** Whether an absent file is created, or is an error. */
  readonly create: boolean;
  readonly values?: readonly WantedValue[];
  /** Without this, whatever hooks the file holds stay as they are. */
  readonly hooks?: WantedHooks | undefined;
  /** For a file with toastbell's name: what it holds besides hooks. With no more than this in it, it is removed. */
  readonly blank?: object | undefined;
  readonly shorthand?: Shorthand;
}

/** Keeps toastbell's values and entries in a file that belongs to another program. */
export function settingsStep(options: SettingsStepOptions): Step {
  const { owner, file, dialect, values = [], hooks } = options;
  const undo = (journal: Journal): Plan => {
    const record = journal.find('settings', file);
    // A file that is broken, but has nothing of toastbell's, is no reason to fail.
    const mayHoldHooks = (): unknown =>
      hooks && attempt(() => readSettingsText(file))?.match(/bin.{1,2}hook\.|toastbell\.cmd/);
    return record || mayHoldHooks()
      ? planSettingsUndo(record ?? blankRecord(owner, file, dialect), journal, options)
      : nothingToDo;
  };
  return {
    owner,
    target: file,
    undo,
    plan(journal, { repair }) {
      if (values.length === 0 && !hooks?.events.length) return undo(journal);
      const planNow = (): Plan => planEdit({ ...options, values: asStored(values) }, journal, repair);
      // The owner may save the file between the plan and its use.
      return { ...planNow(), apply: () => planNow().apply() };
    },
  };
}

type Wanted = SettingsStepOptions & Required<Pick<SettingsStepOptions, 'values'>>;

function planEdit(wanted: Wanted, journal: Journal, repair: boolean): Plan {
  const { owner, file, dialect, hooks, blank } = wanted;
  const text = readSettingsText(file);
  if (text === undefined && !wanted.create) {
    throw new UserError(`${file} does not exist.`, 'Check the path, or start its program once so that it is created.');
  }
  const stored = journal.find('settings', file);
  const record = stored ?? blankRecord(owner, file, dialect);
  const draft = new Draft(record, text ?? (blank && `${JSON.stringify(blank, null, 2)}\n`), wanted.shorthand);

  const own = stored ? writtenValues(stored, draft) : unrecordedValues(owner, wanted.values, draft, journal);
  const hadHooks = hooks?.events.some((event) => holdsOurHook(draft.valueAt([hooks.key, event]), record));
  const isOriginal = !stored && own.length === 0 && !hadHooks;

  const values = wanted.values.flatMap((value) => {
    const recorded = own.find((other) => samePath(other, value));
    return reconcileValue(draft, value, recorded, repair) ?? [];
  });
  const unwanted = own.filter((value) => !wanted.values.some((other) => samePath(other, value)));
  const kept = hooks && keepHooks(draft, record, hooks);
  draft.withdraw(unwanted);

  const isEdited = draft.text !== (text ?? '');
  if (isEdited) requireWritable(file);
  const next = { ...record, values, pending: [], ...kept, containers: draft.containers };
  const isRecorded = stored ? sameRecord(stored, next) : values.length + next.entries.length === 0;
  return {
    changes: orRecording(draft.changes, isRecorded),
    notes: draft.notes,
    diff: () => unifiedDiff(file, text, draft.text),
    apply() {
      if (!isEdited) return isRecorded ? undefined : journal.put(next);
      const done = { ...next, ...wayBack(record, text, draft.text, isOriginal, journal) };
      journal.put({ ...done, values: own, pending: values, home: record.home ?? done.home });
      writeSettingsText(file, draft.text);
      journal.put(done);
    },
  };
}

/** Takes the backup if there is none, and says how the original can be had back after this edit. */
function wayBack(
  record: SettingsRecord,
  before: string | undefined,
  after: string,
  isOriginal: boolean,
  journal: Journal,
): Partial<SettingsRecord> {
  if (before === undefined) {
    const created = linkTarget(record.target);
    return { created, made: union(record.made, ownFolders(created, journal)), untouched: [fingerprint(after)] };
  }
  const isUntouched = isOriginal || record.untouched.includes(fingerprint(before));
  return {
    backup: record.backup ?? (record.created ? undefined : saveBackup(record, before)),
    untouched: isUntouched ? union(record.untouched, [fingerprint(before), fingerprint(after)]) : [],
  };
}
