import { renameSync, unlinkSync, writeFileSync } from 'node:fs';

/** Replaces a small file that only the user may read. Unlike `replaceFile` it never waits, as events would wait too. */
export function writePrivateFile(file: string, text: string): void {
  writeFileSync(`${file}.new`, text, { mode: 0o600 });
  try {
    renameSync(`${file}.new`, file);
  } catch {
    // Windows will not replace a file that a reader or a virus scanner has open, but lets it be written.
    writeFileSync(file, text, { mode: 0o600 });
    unlinkSync(`${file}.new`);
  }
}
