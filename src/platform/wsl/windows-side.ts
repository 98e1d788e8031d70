import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import which from 'which';
import { UserError } from '../../system/errors.ts';
import { once } from '../../system/once.ts';
import { packageFile } from '../../system/package.ts';
import { findTerminals, type Terminal } from '../windows/terminals.ts';
import type { WindowsCopy } from './windows-copy.ts';

function output(program: string, args: readonly string[], encoding: BufferEncoding = 'utf8'): string | undefined {
  // cmd.exe dislikes a Linux folder as its own.
  const cwd = program.includes('/') ? dirname(program) : undefined;
  const { status, stdout } = spawnSync(program, args, { cwd, encoding, timeout: 10_000 });
  return status === 0 ? stdout.trim() : undefined;
}

const toLinux = (path: string): string => output('wslpath', ['-u', path]) ?? '';

/** Undefined where interop is off: starting a Windows program is the only real test of that. */
export const windowsFolders = once((): { localAppData: string; home: string } | undefined => {
  const cmd = which.sync('cmd.exe', { nothrow: true }) ?? toLinux('C:\\Windows\\System32\\cmd.exe');
  // /u answers in UTF-16. `set` prints values as they are, where `echo` would run what follows an & in a user's name.
  const variables = cmd && output(cmd, ['/d', '/u', '/c', 'set'], 'utf16le');
  const read = (name: string): string | undefined => new RegExp(`^${name}=(.+)`, 'mi').exec(variables ?? '')?.[1];
  const localAppData = read('LOCALAPPDATA');
  return localAppData ? { localAppData, home: read('TOASTBELL_HOME') ?? `${localAppData}\\toastbell` } : undefined;
});

export function findWindowsCopy(): WindowsCopy | undefined {
  const home = windowsFolders()?.home;
  const copy = home ? { node: toLinux(`${home}\\bin\\node.exe`), bin: `${home}\\bin` } : undefined;
  return copy && existsSync(copy.node) ? copy : undefined;
}

/** A Node for Windows, with which this package can set itself up there. */
export const windowsNode = (): string | undefined =>
  (windowsFolders() && which.sync('node.exe', { nothrow: true })) ?? undefined;

export function installOnWindows(node: string): void {
  const cli = output('wslpath', ['-w', packageFile('dist', 'cli.cjs')]) ?? '';
  const { status, stdout, stderr } = spawnSync(node, [cli, 'install', '--agent', 'none'], {
    cwd: dirname(node),
    encoding: 'utf8',
    timeout: 120_000,
  });
  if (status === 0 || findWindowsCopy()) return;
  throw new UserError(
    `Cannot set up the Windows side:\n${stdout}${stderr}`.trim(),
    'Install toastbell on Windows, then run this again.',
  );
}

/** With interop off, the Windows folders on the PATH still tell whose files these are. */
export function windowsTerminals(): Terminal[] {
  const folders = windowsFolders();
  const localAppData = folders
    ? toLinux(folders.localAppData)
    : /(?:^|:)([^:]+\/AppData\/Local)\//.exec(process.env.PATH ?? '')?.[1];
  return localAppData ? findTerminals([], { localAppData, userProfile: dirname(dirname(localAppData)) }) : [];
}
