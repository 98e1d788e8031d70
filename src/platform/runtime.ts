// Hooks run a copy of toastbell in its home, which outlives an npx cache, a checkout and an upgrade.
import { existsSync, readFileSync } from 'node:fs';
import { attempt } from '../system/errors.ts';
import { binFile, homeFile } from '../system/home.ts';
import { isWindows } from './os.ts';
import { packageFile, version } from '../system/package.ts';

/** A copy of node.exe on Windows, and a link elsewhere. */
export const installedNode = (): string => binFile(isWindows ? 'node.exe' : 'node');

/** Such as "0.1.0-3fa9c2d1": the version, and a hash of the build. It names the copy's folder. */
export const ownRuntime = (): string => `${version}-${readFileSync(packageFile('dist', 'build-id'), 'utf8')}`;

export const installedRuntime = (): string | undefined => attempt(() => readFileSync(binFile('runtime'), 'utf8'));

/** The installed copy of an entry point where there is one, so that no running process locks the package. */
export function runtimeToStart(entry: string): { node: string; script: string } {
  const installed = homeFile('runtime', installedRuntime() ?? '', 'dist', entry);
  return {
    node: existsSync(installedNode()) ? installedNode() : process.execPath,
    script: existsSync(installed) ? installed : packageFile('dist', entry),
  };
}
