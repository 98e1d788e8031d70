import { spawn } from 'node:child_process';
import { mkdtempSync, readdirSync, renameSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isWindows } from '../home.ts';
import { removePath } from '../remove.ts';
import { systemFile } from './win32.ts';

/**
 * Removes a file or folder that may hold this very program. Windows will not delete a running program or a loaded
 * addon, but lets it be moved, so those wait in a temporary folder until we have exited.
 */
export function removeEvenIfRunning(path: string): void {
  try {
    removePath(path);
  } catch (error) {
    if (!isWindows) throw error;
    const trash = mkdtempSync(join(tmpdir(), 'toastbell-'));
    filesIn(path).forEach((file, index) => renameSync(file, join(trash, String(index))));
    removePath(path);
    const waitThenDelete = `"${systemFile('ping.exe')}" -n 4 127.0.0.1 >nul & rd /s /q "%TOASTBELL_TRASH%"`;
    spawn(systemFile('cmd.exe'), [`/d /s /c "${waitThenDelete}"`], {
      cwd: systemFile(),
      env: { ...process.env, TOASTBELL_TRASH: trash },
      windowsVerbatimArguments: true,
      windowsHide: true,
      detached: true,
      stdio: 'ignore',
    }).unref();
  }
}

const filesIn = (path: string): string[] =>
  statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesIn(join(path, name))) : [path];
