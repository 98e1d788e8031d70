import { spawnSync } from 'node:child_process';
import { mkdtempSync, renameSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { filesBelow } from '../../system/files.ts';
import { home } from '../../system/home.ts';
import { isWindows } from '../os.ts';
import { removePath } from '../../system/remove.ts';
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
    // A move works only within a drive.
    const place = statSync(tmpdir()).dev === statSync(path).dev ? tmpdir() : dirname(home());
    const trash = mkdtempSync(join(place, 'toastbell-'));
    const files = statSync(path).isDirectory() ? filesBelow(path).map((file) => join(path, file)) : [path];
    files.forEach((file, index) => renameSync(file, join(trash, String(index))));
    deleteSoon(trash);
    removePath(path);
  }
}

/** `start /b` outlives us in a hidden console. With `detached` there would be none, and ping would open a window. */
function deleteSoon(folder: string): void {
  const waitThenDelete = 'ping.exe -n 4 127.0.0.1 ^& rd /s /q "%TOASTBELL_TRASH%"';
  spawnSync(systemFile('cmd.exe'), [`/d /c start "" /b cmd.exe /d /c ${waitThenDelete}`], {
    cwd: systemFile(),
    env: { ...process.env, TOASTBELL_TRASH: folder },
    windowsVerbatimArguments: true,
    windowsHide: true,
    stdio: 'ignore',
  });
}
