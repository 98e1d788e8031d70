import { readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { attempt } from '../system/errors.ts';

/** Linux shows a browser's command line, and so the page's address, to every user. It also tells whose a socket is. */
export function isAnotherUsers({ remotePort = 0, localPort = 0 }: Socket): boolean {
  const tables = ['tcp', 'tcp6'].map((name) => attempt(() => readFileSync(`/proc/net/${name}`, 'utf8')) ?? '');
  const portOf = (address = ''): number => parseInt(address.split(':')[1] ?? '', 16);
  return tables
    .flatMap((table) => table.split('\n').map((line) => line.trim().split(/\s+/)))
    .some(
      ([, own, other, , , , , uid]) =>
        portOf(own) === remotePort && portOf(other) === localPort && Number(uid) !== process.getuid?.(),
    );
}
