import { readFileSync } from 'node:fs';
import { attempt } from '../errors.ts';
import { homeFile } from '../home.ts';

/** A line each, in a file that only the user can read. The hook scripts read it too. */
export interface Address {
  /** A named pipe or Unix socket, new at each start. */
  readonly socket: string;
  /** The notifier says this before a client sends anything private, so that no one can stand in for a dead one. */
  readonly proof: string;
  readonly pid: number;
}

export const addressFile = (): string => homeFile('address');

/** The last line is a pipe's bare name, which would cost hook.ps1 a fifth of its time to cut from the first. */
export const formatAddress = ({ socket, proof, pid }: Address): string =>
  `${socket}\n${proof}\n${pid}\n${socket.split('\\').at(-1)}\n`;

export function readAddress(): Address | undefined {
  const [socket, proof, pid] = attempt(() => readFileSync(addressFile(), 'utf8'))?.split('\n') ?? [];
  return socket && proof && Number(pid) > 0 ? { socket, proof, pid: Number(pid) } : undefined;
}
