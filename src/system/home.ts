import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export const localAppData = (): string => process.env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local');

/** The one folder that holds everything toastbell keeps. */
export function home(): string {
  if (process.env.TOASTBELL_HOME) return resolve(process.env.TOASTBELL_HOME);
  if (process.platform === 'win32') return join(localAppData(), 'toastbell');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'toastbell');
  return join(process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'toastbell');
}

export const homeFile = (...parts: string[]): string => join(home(), ...parts);

/** Files that other programs' settings name, so their paths never change. */
export const binFile = (name: string): string => homeFile('bin', name);
