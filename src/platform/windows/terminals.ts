import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { attempt } from '../../system/errors.ts';
import { localAppData } from '../../system/home.ts';
import { isWindows } from '../os.ts';
import { isNewer } from '../../system/package.ts';
import { isSameFile } from '../../system/same-file.ts';
import { packageVersion } from './packages.ts';

export interface Terminal {
  readonly name: string;
  readonly settingsFile: string;
  readonly version?: string;
}

export interface UserFolders {
  readonly localAppData: string;
  readonly userProfile: string;
}

const packageFamilies = {
  'Windows Terminal': 'Microsoft.WindowsTerminal_8wekyb3d8bbwe',
  'Windows Terminal Preview': 'Microsoft.WindowsTerminalPreview_8wekyb3d8bbwe',
  'Windows Terminal Canary': 'Microsoft.WindowsTerminalCanary_8wekyb3d8bbwe',
};

const scoopApps = {
  'Windows Terminal (Scoop)': 'windows-terminal',
  'Windows Terminal Preview (Scoop)': 'windows-terminal-preview',
};

/** Every Windows Terminal that has a settings file, and then `extraFiles`, whether they exist or not. */
export function findTerminals(extraFiles: readonly string[], folders = ownFolders()): Terminal[] {
  const extras = extraFiles.map((file) => ({ name: 'Windows Terminal', settingsFile: resolve(file) }));
  const terminals = [...(folders ? installedIn(folders) : []), ...extras];
  const isFirst = ({ settingsFile }: Terminal, index: number): boolean =>
    !terminals.slice(0, index).some((earlier) => isSameFile(earlier.settingsFile, settingsFile));
  return terminals.filter(isFirst);
}

/** From 1.26, Windows Terminal can show a toast for a bell or for OSC 777. */
export const hasOwnToasts = ({ version }: Terminal): boolean => version !== undefined && !isNewer('1.26', version);

const ownFolders = (): UserFolders | undefined =>
  isWindows ? { localAppData: localAppData(), userProfile: homedir() } : undefined;

function installedIn(folders: UserFolders): Terminal[] {
  const scoop = process.env.SCOOP || join(folders.userProfile, 'scoop');
  return [
    ...Object.entries(packageFamilies).flatMap(([name, family]) =>
      terminalAt(name, join(folders.localAppData, 'Packages', family, 'LocalState'), () => packageVersion(family)),
    ),
    ...terminalAt('Windows Terminal (unpackaged)', join(folders.localAppData, 'Microsoft', 'Windows Terminal')),
    ...Object.entries(scoopApps).flatMap(([name, app]) =>
      terminalAt(name, join(scoop, 'persist', app, 'settings'), () => {
        const manifest = readFileSync(join(scoop, 'apps', app, 'current', 'manifest.json'), 'utf8');
        return /"version"\s*:\s*"(\d[\d.]*)/.exec(manifest)?.[1];
      }),
    ),
  ];
}

function terminalAt(name: string, folder: string, findVersion?: () => string | undefined): Terminal[] {
  const settingsFile = join(folder, 'settings.json');
  if (!existsSync(settingsFile)) return [];
  const version = findVersion && attempt(findVersion);
  return [{ name, settingsFile, ...(version && { version }) }];
}
