import { planFilesUndo } from './files-step.ts';
import type { Journal, JournalRecord } from './journal.ts';
import { planRegistryUndo } from './registry-step.ts';
import { planSettingsUndo } from './settings-undo.ts';
import type { Plan } from './step.ts';
import { planTomlUndo } from './toml-step.ts';

/** Undoes a step from its record alone. Applying the plan also drops the record and its backup. */
export function planUndo(record: JournalRecord, journal: Journal): Plan {
  switch (record.kind) {
    case 'settings':
      return planSettingsUndo(record, journal);
    case 'files':
      return planFilesUndo(record, journal);
    case 'toml':
      return planTomlUndo(record, journal);
    case 'registry':
      return planRegistryUndo(record, journal);
  }
}
