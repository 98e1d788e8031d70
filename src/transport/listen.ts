import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, rmdirSync } from 'node:fs';
import type { Server } from 'node:http';
import { dirname } from 'node:path';
import { type Address, addressFile, formatAddress, readAddress } from './address.ts';
import { post } from './post.ts';
import { releaseStartLock } from './start.ts';
import { attempt } from '../system/errors.ts';
import { writePrivateFile } from '../system/private-file.ts';
import { removePath } from '../system/remove.ts';
import { logEvent } from '../channels/log.ts';
import { hasOwnFolder, restrictSocket, socketPath } from '../platform/socket.ts';

const PATIENCE_MS = 2500;

export const randomId = (): string => randomBytes(8).toString('hex');

/** True where another notifier is at work. One that hangs is ended. */
export async function yieldToRunning(): Promise<boolean> {
  const running = readAddress();
  if (!running) return false;
  const { status } = await post(running, '/ping', 'null', { greetingMs: PATIENCE_MS });
  if (status === 'answered') {
    releaseStartLock();
    // Events may have been left until the lock went.
    await post(running, '/ping', 'null', { greetingMs: PATIENCE_MS });
    return true;
  }
  if (status !== 'absent' && attempt(() => process.kill(running.pid, 'SIGKILL'))) {
    logEvent({ event: 'notifier', note: 'replaced one that did not answer' });
  }
  removeSocket(running);
  return false;
}

export const newAddress = (): Address => ({
  socket: socketPath(`toastbell-${randomId()}`),
  proof: randomId() + randomId(),
  pid: process.pid,
});

export async function listen(server: Server, address: Address): Promise<void> {
  if (hasOwnFolder(address.socket)) mkdirSync(dirname(address.socket), { mode: 0o700 });
  await once(server.listen(address.socket), 'listening');
  if (!restrictSocket(address.socket)) logEvent({ event: 'notifier', note: 'its pipe keeps the default access' });
  writePrivateFile(addressFile(), formatAddress(address));
}

export const isPublished = (address: Address): boolean => readAddress()?.socket === address.socket;

export function unpublish(address: Address): undefined {
  if (isPublished(address)) attempt(() => removePath(addressFile()));
  removeSocket(address);
}

function removeSocket(address: Address): void {
  // The name may come from a damaged file.
  if (!/toastbell-[0-9a-f]{16}\.sock$/.test(address.socket)) return;
  attempt(() => removePath(address.socket));
  if (hasOwnFolder(address.socket)) attempt(() => rmdirSync(dirname(address.socket)));
}
