// Inside WSL, a toastbell on the Windows side shows the toasts and keeps the board. The link says where it is.
import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { attempt } from '../../system/errors.ts';
import { home, homeFile } from '../../system/home.ts';
import { isWsl } from '../os.ts';

export interface Link {
  /** Its node.exe, by the Linux path, which is how WSL starts a Windows program. */
  readonly node: string;
  /** Its bin folder, by the Windows path, as arguments are not translated. */
  readonly bin: string;
}

export const linkFile = (): string => homeFile('windows-link.json');

export function readLink(): Link | undefined {
  const link = isWsl() ? attempt(() => JSON.parse(readFileSync(linkFile(), 'utf8')) as Link) : undefined;
  return link && existsSync(link.node) ? link : undefined;
}

/** The home whose configuration rules the notifications. */
export function notifyingHome(): string {
  const link = readLink();
  return link ? dirname(dirname(link.node)) : home();
}
