// Inside WSL, a toastbell on the Windows side shows the toasts and keeps the board. This says where it is.
import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt } from '../../system/errors.ts';
import { home, homeFile } from '../../system/home.ts';
import { isWsl } from '../os.ts';

export interface WindowsCopy {
  /** Its node.exe, by the Linux path, which is how WSL starts a Windows program. */
  readonly node: string;
  /** Its bin folder, by the Windows path, as arguments are not translated. */
  readonly bin: string;
}

export const windowsCopyFile = (): string => homeFile('windows-link.json');

export function readWindowsCopy(): WindowsCopy | undefined {
  const copy = isWsl() ? attempt(() => JSON.parse(readFileSync(windowsCopyFile(), 'utf8')) as WindowsCopy) : undefined;
  return copy && existsSync(copy.node) ? copy : undefined;
}

/** The home whose configuration rules the notifications. */
export function notifyingHome(): string {
  const copy = readWindowsCopy();
  return copy ? dirname(dirname(copy.node)) : home();
}

/** Undefined outside WSL. */
export const distribution = (): string | undefined => (isWsl() ? process.env.WSL_DISTRO_NAME : undefined);
