import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const MODULE = 'Toastbell';
const FUNCTION_FOLDERS = ['Private', 'Public'].map((name) => join('ps1', MODULE, name));

/** Copies the scripts, with the module's functions joined into one file, which is quicker to import and to install. */
export function writePowerShell(folder: string): void {
  cpSync('ps1', folder, { recursive: true, filter: (path) => !FUNCTION_FOLDERS.includes(path) });
  const functions = FUNCTION_FOLDERS.flatMap((from) =>
    readdirSync(from)
      .toSorted()
      .map((name) => join(from, name)),
  );
  const parts = [join('ps1', MODULE, `${MODULE}.psm1`), ...functions].map((file) => readFileSync(file, 'utf8'));
  writeFileSync(join(folder, MODULE, `${MODULE}.psm1`), parts.join('\n'));
}
