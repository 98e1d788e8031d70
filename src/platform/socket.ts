// The notifier's end of the transport: a named pipe on Windows, and a socket file elsewhere.
import { chmodSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { home, homeFile } from '../system/home.ts';
import { isWindows } from './os.ts';
import { reservePipe } from './windows/pipe-access.ts';
import { addonLoaded } from './windows/win32.ts';

/** macOS allows 104 bytes. */
const LONGEST_SOCKET_PATH = 100;

export function socketPath(name: string): string {
  if (isWindows) return `\\\\.\\pipe\\${name}`;
  const inHome = homeFile(`${name}.sock`);
  return Buffer.byteLength(inHome) <= LONGEST_SOCKET_PATH ? inHome : join('/tmp', name, `${name}.sock`);
}

export const hasOwnFolder = (socket: string): boolean => !isWindows && dirname(socket) !== home();

/** Keeps other users out. False where Windows refuses. */
export function restrictSocket(socket: string): boolean {
  if (!isWindows) chmodSync(socket, 0o600);
  return !addonLoaded() || reservePipe(socket);
}
