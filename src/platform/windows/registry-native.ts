import { UserError } from '../../system/errors.ts';
import type { KeyContents, Registry } from './registry-types.ts';
import { dword, type Handle, readHandle, readText, win32 } from './win32.ts';

const RegOpenKeyExW = win32(
  'advapi32',
  'int RegOpenKeyExW(intptr_t root, str16 path, uint32_t options, uint32_t access, void *key)',
);
const RegEnumKeyW = win32('advapi32', 'int RegEnumKeyW(intptr_t key, uint32_t index, void *name, uint32_t capacity)');
const RegEnumValueW = win32(
  'advapi32',
  'int RegEnumValueW(intptr_t key, uint32_t index, void *name, void *capacity, void *reserved, void *type, void *data, void *size)',
);
const RegQueryValueExW = win32(
  'advapi32',
  'int RegQueryValueExW(intptr_t key, str16 name, void *reserved, void *type, void *data, void *size)',
);
const RegSetKeyValueW = win32(
  'advapi32',
  'int RegSetKeyValueW(intptr_t root, str16 path, str16 name, uint32_t type, void *data, uint32_t size)',
);
const RegDeleteTreeW = win32('advapi32', 'int RegDeleteTreeW(intptr_t root, str16 path)');
const RegCloseKey = win32('advapi32', 'int RegCloseKey(intptr_t key)');

// The predefined keys are 0x80000001 and 0x80000002, sign-extended.
const HKEY_CURRENT_USER = -0x7fff_ffff;
const HKEY_LOCAL_MACHINE = -0x7fff_fffe;
const KEY_READ = 0x2_0019;
const [ERROR_FILE_NOT_FOUND, ERROR_NO_MORE_ITEMS] = [2, 259];
const [REG_SZ, REG_EXPAND_SZ, REG_DWORD, REG_QWORD] = [1, 2, 4, 11];

const split = (key: string): [Handle, string] => [
  key.startsWith('HKLM\\') ? HKEY_LOCAL_MACHINE : HKEY_CURRENT_USER,
  key.slice('HKCU\\'.length),
];

export const nativeRegistry: Registry = {
  exists: (key) => withKey(key, () => true) ?? false,

  read: (key) =>
    withKey(key, (handle): KeyContents => {
      const subkeys = list(key, (index, name, capacity) => RegEnumKeyW(handle, index, name, capacity));
      const names = list(key, (index, name, capacity) =>
        RegEnumValueW(handle, index, name, dword(capacity), null, null, null, null),
      );
      return { values: Object.fromEntries(names.map((name) => [name, query(handle, name)])), subkeys };
    }),

  write(key, values) {
    for (const [name, value] of Object.entries(values)) {
      const [type, data] =
        typeof value === 'number' ? [REG_DWORD, dword(value)] : [REG_SZ, Buffer.from(`${value}\0`, 'utf16le')];
      check(RegSetKeyValueW(...split(key), name, type, data, data.length), key);
    }
  },

  delete: (key) => check(RegDeleteTreeW(...split(key)), key),
};

function withKey<T>(key: string, action: (handle: Handle) => T): T | undefined {
  const opened = Buffer.alloc(8);
  const status = RegOpenKeyExW(...split(key), 0, KEY_READ, opened);
  if (status === ERROR_FILE_NOT_FOUND) return undefined;
  check(status, key, 'read');
  try {
    return action(readHandle(opened));
  } finally {
    RegCloseKey(readHandle(opened));
  }
}

function list(key: string, enumerate: (index: number, name: Buffer, capacity: number) => number): string[] {
  for (const names: string[] = []; ;) {
    let status = 0;
    const name = readText((buffer, capacity) => (status = enumerate(names.length, buffer, capacity)));
    if (status === ERROR_NO_MORE_ITEMS) return names;
    check(status, key, 'read');
    names.push(name);
  }
}

/** A binary value. Empty where there is none. */
export const readBytes = (key: string, name: string): Buffer =>
  withKey(key, (handle) => queryBytes(handle, name).data) ?? Buffer.alloc(0);

function queryBytes(key: Handle, name: string): { kind: number; data: Buffer } {
  const [type, size] = [dword(), dword()];
  RegQueryValueExW(key, name, null, type, null, size);
  const data = Buffer.alloc(Math.max(size.readUInt32LE(), 8));
  RegQueryValueExW(key, name, null, null, data, size);
  return { kind: type.readUInt32LE(), data };
}

function query(key: Handle, name: string): string | number {
  const { kind, data } = queryBytes(key, name);
  if (kind === REG_DWORD || kind === REG_QWORD) return Number(data.readBigUInt64LE());
  return kind === REG_SZ || kind === REG_EXPAND_SZ ? data.toString('utf16le').split('\0', 1)[0]! : '';
}

function check(status: number, key: string, verb = 'change'): void {
  if (status !== 0) throw new UserError(`Cannot ${verb} ${key}: Windows error ${status}.`);
}
