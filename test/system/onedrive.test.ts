// Folders as Node on Windows sees them under OneDrive.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { removeEmptyFolders } from '../../src/settings-files/disk.ts';
import { filesBelow } from '../../src/system/files.ts';
import { removePath } from '../../src/system/remove.ts';
import { tempFolder } from '../rig/index.ts';

function replace(t, name, replacement) {
  const real = fs[name];
  const { mock } = t.mock.method(fs, name, (...args) => replacement(real, ...args));
  syncBuiltinESMExports();
  t.after(() => (mock.restore(), syncBuiltinESMExports()));
}

test('folders that a listing calls links are still walked', (t) => {
  const root = tempFolder(t);
  fs.mkdirSync(join(root, 'ps1'));
  fs.writeFileSync(join(root, 'ps1', 'hook.ps1'), '');
  const asLink = (name) => ({ name, isDirectory: () => false, isFile: () => false, isSymbolicLink: () => true });
  replace(t, 'readdirSync', (real, path, options) =>
    options?.withFileTypes ? real(path).map(asLink) : real(path, options),
  );
  assert.deepEqual(filesBelow(root), [join('ps1', 'hook.ps1')]);
});

test('read-only folders are removed', (t) => {
  const root = tempFolder(t);
  const [whole, empty] = [join(root, 'Toastbell'), join(root, 'Modules')];
  for (const folder of [join(whole, 'Public'), empty]) {
    fs.mkdirSync(folder, { recursive: true });
    fs.chmodSync(folder, 0o555);
  }
  replace(t, 'rmdirSync', (real, path) => {
    if (fs.statSync(path).mode & 0o200) return real(path);
    throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
  });
  removePath(whole);
  removeEmptyFolders([empty]);
  assert.deepEqual(fs.readdirSync(root), []);
});
