import type { Socket } from 'node:net';
import { isUsersOwn } from '../notifier/callers.ts';
import { readStored } from '../notifier/session-store.ts';
import { ownersOf } from '../platform/connections.ts';

const owners = new WeakMap<Socket, number[]>();

/** Whether the program at the other end descends from a live agent. */
export function isAnAgents(socket: Socket): boolean {
  const sessions = readStored().sessions.filter(({ origin }) => origin.pid || origin.daemon);
  if (sessions.length === 0) return false;
  if (!owners.has(socket)) owners.set(socket, ownersOf(socket));
  return owners.get(socket)!.some((pid) => !isUsersOwn(pid, sessions));
}
