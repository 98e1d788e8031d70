import { renameSync, unlinkSync, writeFileSync } from 'node:fs';
import { codeOf } from './errors.ts';

/** Replaces a small file that only the user may read. Unlike `replaceFile` it never waits, as events would wait too. */
export function writePrivateFile(file: string, text: string | Uint8Array): void {
  const writeDraft = (): void => writeFileSync(`${file}.new`, text, { mode: 0o600 });
  try {
    writeDraft();
  } catch (error) {
    if (codeOf(error) !== 'EACCES') throw error;
    // Root has left one.
    unlinkSync(`${file}.new`);
    writeDraft();
  }
  try {
    renameSync(`${file}.new`, file);
  } catch {
    // Windows will not replace a file that a reader or a virus scanner has open, but lets it be written.
    writeFileSync(file, text, { mode: 0o600 });
    unlinkSync(`${file}.new`);
  }
}
