// A process's mark is a pipe of that name, as Windows tells who owns a pipe.
import { createServer } from 'node:net';
import { addonLoaded, dword, win32, withDevice } from './win32.ts';

const GetNamedPipeServerProcessId = win32('kernel32', 'int GetNamedPipeServerProcessId(intptr_t pipe, void *id)');
const GENERIC_READ = 0x8000_0000;

const pipeOf = (mark: string): string => `\\\\.\\pipe\\toastbell-mark-${mark}`;

export function markThisProcess(mark: string): void {
  createServer((socket) => socket.destroy())
    .listen(pipeOf(mark))
    .unref();
}

export function bearsMark(pid: number, mark: string): boolean {
  const owner = dword();
  if (addonLoaded()) withDevice(pipeOf(mark), GENERIC_READ, (pipe) => GetNamedPipeServerProcessId(pipe, owner));
  return owner.readUInt32LE() === pid;
}
