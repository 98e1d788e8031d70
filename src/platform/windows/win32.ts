import { join } from 'node:path';
import type Koffi from 'koffi';
import { attempt } from '../../system/errors.ts';
import { isWindows } from '../os.ts';
import { once } from '../../system/once.ts';
import { loadAddon } from './addons.ts';

/** Handles travel as `intptr_t`. Structures travel as buffers, laid out for x64 and arm64, which agree. */
export type Handle = number;

const koffi = once(() => (isWindows ? attempt(() => loadAddon('koffi') as typeof Koffi) : undefined));

/** False where Windows blocks the unsigned addon, and on systems that have no use for it. */
export const addonLoaded = (): boolean => koffi() !== undefined;

export const systemFile = (...parts: string[]): string =>
  join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', ...parts);

type Argument = number | bigint | string | Buffer | null;

/** Declares a Win32 function by its C prototype. It is bound on its first call, which needs `addonLoaded()`. */
export function win32(library: string, prototype: string): (...args: Argument[]) => number {
  const bound = once(() => koffi()!.load(`${library}.dll`).func(prototype));
  return (...args) => bound()(...args) as number;
}

export const closeHandle = win32('kernel32', 'int CloseHandle(intptr_t handle)');

const CreateFileW = win32(
  'kernel32',
  'intptr_t CreateFileW(str16 name, uint32_t access, uint32_t share, void *security, uint32_t how, uint32_t flags, intptr_t model)',
);
const SHARE_READ_WRITE = 3;
const OPEN_EXISTING = 3;

/** Runs `action` on an open device or pipe. Undefined where it cannot be opened. */
export function withDevice<T>(name: string, access: number, action: (device: Handle) => T): T | undefined {
  return withHandle(CreateFileW(name, access, SHARE_READ_WRITE, null, OPEN_EXISTING, 0, 0), action);
}

export function withHandle<T>(handle: Handle, action: (handle: Handle) => T): T | undefined {
  if (handle === 0 || handle === -1) return undefined;
  try {
    return action(handle);
  } finally {
    closeHandle(handle);
  }
}

export const readHandle = (buffer: Buffer, offset = 0): Handle => Number(buffer.readBigInt64LE(offset));

/** A pointer to a DWORD. */
export const dword = (value = 0): Buffer => Buffer.from(Uint32Array.of(value).buffer);

/** A structure of 32-bit fields. */
export const ints = (...values: number[]): Buffer => Buffer.from(Int32Array.from(values).buffer);

/** A structure of 64-bit fields. A buffer stands for its address, and must be kept for as long as that is used. */
export const handles = (...values: (number | bigint | Buffer)[]): Buffer =>
  Buffer.from(BigInt64Array.from(values, (one) => BigInt(Buffer.isBuffer(one) ? koffi()!.address(one) : one)).buffer);

/** Memory that Windows owns, at the address which it wrote into `pointer`. */
export const memoryAt = (pointer: Buffer, size: number): ArrayBuffer =>
  koffi()!.view(koffi()!.decode(pointer, 'void *'), size);

const procedureType = once(() => koffi()!.proto('intptr_t WindowProcedure(intptr_t, uint32_t, intptr_t, intptr_t)'));

/** The address of a window procedure, which Windows may call for as long as this thread lives. */
export const windowProcedure = (
  body: (window: Handle, message: number, word: number, long: number) => number,
): bigint => koffi()!.address(koffi()!.register(body, koffi()!.pointer(procedureType())));

/** The text that `fill` writes into a buffer of `capacity` UTF-16 units. */
export function readText(fill: (buffer: Buffer, capacity: number) => unknown, capacity = 1024): string {
  const buffer = Buffer.alloc(capacity * 2);
  fill(buffer, capacity);
  return buffer.toString('utf16le').split('\0', 1)[0]!;
}
