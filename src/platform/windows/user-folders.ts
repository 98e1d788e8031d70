import { homedir } from 'node:os';
import { join } from 'node:path';
import { readValue } from './registry.ts';
import { expandVariables } from './shells.ts';

const EXPLORER = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Explorer';

export const documentsFolder = (): string => userFolder('Personal', 'Documents');

export const startMenuFolder = (): string =>
  userFolder('Programs', 'AppData\\Roaming\\Microsoft\\Windows\\Start Menu\\Programs');

/** OneDrive and folder redirection move these folders, and the registry says where to. */
function userFolder(name: string, usualPlace: string): string {
  // Without the addon only plain strings can be read, and Explorer keeps an expanded copy of each path as one.
  const path = readValue(`${EXPLORER}\\User Shell Folders`, name) || readValue(`${EXPLORER}\\Shell Folders`, name);
  if (!path) return join(homedir(), usualPlace);
  return expandVariables(String(path));
}
