import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { attempt } from '../../system/errors.ts';
import { localAppData } from '../../system/home.ts';
import { isWindows } from '../os.ts';
import { isNewer } from '../../system/package.ts';
import { isSameFile } from '../../system/paths.ts';
import { dword, addonLoaded, win32 } from './win32.ts';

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

const GetPackagesByPackageFamily = win32(
  'kernel32',
  'int GetPackagesByPackageFamily(str16 family, void *count, void *names, void *capacity, void *text)',
);
const MOST_PACKAGES = 32;
const LONGEST_NAME = 128;

/** The newest installed version of a Store package, where Windows tells. */
export function packageVersion(family: string): string | undefined {
  if (!addonLoaded()) return undefined;
  const capacity = MOST_PACKAGES * LONGEST_NAME;
  const [pointers, text] = [Buffer.alloc(MOST_PACKAGES * 8), Buffer.alloc(capacity * 2)];
  if (GetPackagesByPackageFamily(family, dword(MOST_PACKAGES), pointers, dword(capacity), text) !== 0) return undefined;
  const versions = text.toString('utf16le').match(/(?<=_)\d+(\.\d+){3}(?=_)/g) ?? [];
  return versions.toSorted((a, b) => (isNewer(a, b) ? -1 : 1))[0];
}
