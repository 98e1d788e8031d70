// The registry where the FFI addon is blocked. Text goes through UTF-16 files, as reg.exe's output is in a code page.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UserError } from '../../system/errors.ts';
import { removePath } from '../../system/remove.ts';
import type { KeyContents, Registry } from './registry-types.ts';
import { systemFile } from './win32.ts';

/** False where reg.exe itself says no. One that is blocked, crashes or hangs has given no answer. */
function reg(...args: string[]): boolean {
  const { status, error } = spawnSync(systemFile('reg.exe'), args, {
    stdio: 'ignore',
    windowsHide: true,
    timeout: 10_000,
  });
  if (status === 0 || status === 1) return status === 0;
  throw unusable(error?.message ?? `it ended with ${status}`);
}

const unusable = (cause: string): UserError =>
  new UserError(
    `Cannot reach the registry: toastbell's addon is blocked, and reg.exe failed (${cause}).`,
    'Try again. If it stays so, ask your administrator to allow one of the two.',
  );

function exists(key: string): boolean {
  if (reg('query', key)) return true;
  // A policy against registry tools gives the same exit code as an absent key.
  if (!reg('query', 'HKCU\\Software')) throw unusable('it refuses to read');
  return false;
}

const longName = (key: string): string =>
  key.replace(/^HKCU/, 'HKEY_CURRENT_USER').replace(/^HKLM/, 'HKEY_LOCAL_MACHINE');
const quote = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;
const unquote = (text: string): string => text.slice(1, -1).replace(/\\(.)/g, '$1');

export const toolRegistry: Registry = {
  exists,

  read: (key) =>
    withScratchFile((file) => {
      if (reg('export', key, file, '/y')) return parseExport(readFileSync(file, 'utf16le'), key);
      if (exists(key)) throw unusable(`it did not export ${key}`);
      return undefined;
    }),

  write(key, values) {
    const lines = Object.entries(values).map(([name, value]) => {
      const data = typeof value === 'number' ? `dword:${value.toString(16).padStart(8, '0')}` : quote(value);
      return `${name ? quote(name) : '@'}=${data}`;
    });
    const text = ['\uFEFFWindows Registry Editor Version 5.00', '', `[${longName(key)}]`, ...lines, ''].join('\r\n');
    withScratchFile((file) => {
      writeFileSync(file, text, 'utf16le');
      check(reg('import', file), key);
    });
  },

  delete: (key) => check(reg('delete', key, '/f'), key),
};

function parseExport(text: string, key: string): KeyContents {
  const [, own = '', ...below] = text.split('\r\n[');
  const values: KeyContents['values'] = {};
  for (const [, name = '', data = ''] of own.matchAll(/^(@|"(?:[^"\\]|\\.)*")=(.*)$/gm)) {
    const value = data.startsWith('dword:') ? parseInt(data.slice(6), 16) : data.startsWith('"') ? unquote(data) : '';
    values[name === '@' ? '' : unquote(name)] = value;
  }
  const paths = below.map((section) => section.slice(longName(key).length + 1, section.indexOf(']\r\n')));
  return { values, subkeys: paths.filter((path) => !path.includes('\\')) };
}

function withScratchFile<T>(action: (file: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), 'toastbell-'));
  try {
    return action(join(folder, 'key.reg'));
  } finally {
    removePath(folder);
  }
}

function check(succeeded: boolean, key: string): void {
  if (!succeeded) throw new UserError(`Cannot change ${key}: reg.exe was refused.`);
}
