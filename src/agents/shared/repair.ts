import type { Problem } from '../finding.ts';
import { homeFile } from '../../system/home.ts';
import { saveBackup } from '../../setup/engine/backups.ts';
import { readBytes, requireWritable } from '../../settings-files/disk.ts';
import { decode } from '../../settings-files/encoding.ts';
import { blankRecord } from '../../setup/engine/ownership.ts';
import { writeSettingsText } from '../../settings-files/settings-file.ts';

/** The fix for a settings file of the user's own. A project's and the system's are shared, so they are only named. */
export function rewriting(agentId: string, file: string, rewrite: (bytes: Buffer) => string): Partial<Problem> {
  return {
    fix: `Run "toastbell doctor --fix", which keeps a copy of the file in ${homeFile('backups')}.`,
    repair() {
      // An earlier repair may have changed or removed the file since the check.
      const bytes = readBytes(file);
      if (!bytes) return;
      const [before, after] = [decode(bytes), rewrite(bytes)];
      if (after === before) return;
      requireWritable(file);
      // Under an owner of its own, so that uninstall does not take it for the journal's backup and remove it.
      saveBackup(blankRecord(`${agentId}-repair`, file, 'comments'), before);
      writeSettingsText(file, after);
    },
  };
}
