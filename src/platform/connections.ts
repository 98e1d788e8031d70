// Who is at the other end of a connection, as far as the system tells.
import { spawnSync } from 'node:child_process';
import { readFileSync, readlinkSync } from 'node:fs';
import type { Socket } from 'node:net';
import { attempt } from '../system/errors.ts';
import { namesIn } from '../system/paths.ts';
import { isMac, isWindows } from './os.ts';
import { connectionOwners } from './windows/sockets.ts';

/** Linux shows a browser's command line, and so the page's address, to every user. It also tells whose a socket is. */
export const isAnotherUsers = (socket: Socket): boolean =>
  linuxSockets(socket).some(({ uid }) => uid !== process.getuid?.());

/** The processes that hold the other end. */
export function ownersOf(socket: Socket): number[] {
  const { remotePort = 0, localPort = 0 } = socket;
  if (isWindows) return connectionOwners(remotePort, localPort);
  if (isMac) {
    const { stdout } = spawnSync('/usr/sbin/lsof', ['-nPt', `-iTCP@127.0.0.1:${remotePort}`], { timeout: 2000 });
    return (String(stdout).match(/\d+/g) ?? []).map(Number);
  }
  const links = linuxSockets(socket).map(({ inode }) => `socket:[${inode}]`);
  const holds = (pid: number): boolean =>
    namesIn(`/proc/${pid}/fd`).some((fd) => links.includes(attempt(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? ''));
  return namesIn('/proc').map(Number).filter(Boolean).filter(holds);
}

function linuxSockets({ remotePort, localPort }: Socket): { uid: number; inode: string | undefined }[] {
  const tables = ['tcp', 'tcp6'].map((name) => attempt(() => readFileSync(`/proc/net/${name}`, 'utf8')) ?? '');
  const portOf = (address = ''): number => parseInt(address.split(':')[1] ?? '', 16);
  return tables
    .flatMap((table) => table.split('\n').map((line) => line.trim().split(/\s+/)))
    .filter(([, own, other]) => portOf(own) === remotePort && portOf(other) === localPort)
    .map(([, , , , , , , uid, , inode]) => ({ uid: Number(uid), inode }));
}
