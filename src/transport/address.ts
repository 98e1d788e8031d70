import { readFileSync } from 'node:fs';
import { attempt } from '../system/errors.ts';
import { homeFile } from '../system/home.ts';

/** A line each, in a file that only the user can read. The hook scripts read it too. */
export interface Address {
  /** A named pipe or Unix socket, new at each start. */
  readonly socket: string;
  /** The notifier says this before a client sends anything private, so that no one can stand in for a dead one. */
  readonly proof: string;
  readonly pid: number;
}

export const addressFile = (): string => homeFile('address');

export const greeting = (proof: string): string => `HTTP/1.1 100 ${proof}\r\n\r\n`;

/** The last two lines spare hook.ps1 slow calls: the pipe's bare name, and the greeting's bytes. */
export const formatAddress = ({ socket, proof, pid }: Address): string =>
  [socket, proof, pid, socket.split('\\').at(-1), Buffer.from(greeting(proof)).join(' '), ''].join('\n');

export function readAddress(): Address | undefined {
  const [socket, proof, pid] = attempt(() => readFileSync(addressFile(), 'utf8'))?.split('\n') ?? [];
  return socket && proof && Number(pid) > 0 ? { socket, proof, pid: Number(pid) } : undefined;
}
