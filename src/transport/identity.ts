// Node cannot tell which process is at the other end of a socket, and a caller could name any.
// So a caller marks its process with a hash, and sends the secret behind it.
import { createHash, randomBytes } from 'node:crypto';
import { platform } from '../platform/platform.ts';
import { once } from '../system/once.ts';

const markOf = (secret: string): string => createHash('sha256').update(secret).digest('base64url').slice(0, 11);

export const ownIdentity = once(() => {
  const secret = randomBytes(16).toString('hex');
  platform.markThisProcess(markOf(secret));
  return { pid: process.pid, secret };
});

export const isProven = (pid: number, secret: string): boolean => pid > 0 && platform.bearsMark(pid, markOf(secret));
