import assert from 'node:assert/strict';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { readSettings } from '../../../src/settings-files/settings-file.ts';
import { agentStep, contentsOf, install, needsSymlinks, plan, read, scratch, uninstall, write } from './scratch.ts';

const step = (file) => agentStep(file, { values: [{ path: ['a'], value: 'é', override: 'once' }] });

test('an absent file has no settings, and a broken one is an error', () => {
  assert.equal(readSettings(scratch().file, 'comments'), undefined);
  const { file } = scratch('{\n"a": 1\n"b": 2}');
  assert.throws(() => readSettings(file, 'comments'), {
    message: `Cannot read ${file}: a comma is missing at line 3.`,
    fix: 'Correct line 3, then try again.',
  });
  assert.throws(() => readSettings(scratch(Buffer.from('\uFEFF{}', 'utf16le')).file, 'terminal'), /UTF-16/);
  assert.throws(() => readSettings(scratch().folder, 'terminal'), /it is a folder/);
});

test('a BOM and bytes that are not UTF-8 survive', () => {
  const withValue = (value) => `\xef\xbb\xbf{"a": ${value}} // \xb0\xa1 \xed\xb2\x80 \xf0\x9f\x92\x80 \xff`;
  const { file } = scratch(Buffer.from(withValue('"\xe9"'), 'latin1'));
  install(step(file));
  assert.equal(fs.readFileSync(file, 'latin1'), withValue('"\xc3\xa9"'));
  fs.appendFileSync(file, '!');
  uninstall();
  assert.equal(fs.readFileSync(file, 'latin1'), `${withValue('"\xe9"')}!`);
});

test('the backup is private, and the file keeps its mode', { skip: process.platform === 'win32' }, () => {
  const { file, home } = scratch('{"a": 1}');
  fs.chmodSync(file, 0o640);
  install(step(file));
  const backup = join(home, 'backups', ...fs.readdirSync(join(home, 'backups')));
  assert.equal(read(backup), '{"a": 1}');
  assert.deepEqual([fs.statSync(backup).mode & 0o777, fs.statSync(file).mode & 0o777], [0o600, 0o640]);
});

test('a damaged backup is not restored', () => {
  const { file, home } = scratch('{"a": 1}');
  install(step(file));
  write(join(home, 'backups', ...fs.readdirSync(join(home, 'backups'))), '{"a');
  uninstall();
  assert.equal(read(file), '{"a": 1}');
});

for (const content of ['{"a": 1}', undefined]) {
  test(`a symbolic link to ${content ? 'a file' : 'nothing'} stays a link`, needsSymlinks, () => {
    const { file, folder } = scratch(content);
    const before = contentsOf(folder);
    const link = join(folder, 'link.json');
    fs.symlinkSync(join('app', 'settings.json'), link);
    install(step(link));
    assert.deepEqual(JSON.parse(read(file)), { a: 'é' });
    uninstall();
    assert.ok(fs.lstatSync(link).isSymbolicLink());
    fs.unlinkSync(link);
    assert.deepEqual(contentsOf(folder), before);
  });
}

test('both names of a hard link see the edit and the undo', () => {
  const { file, folder } = scratch('{"a": 1}');
  const other = join(folder, 'other.json');
  fs.linkSync(file, other);
  install(step(file));
  assert.equal(read(other), '{"a": "é"}');
  uninstall();
  assert.deepEqual([read(other), fs.statSync(file).nlink], ['{"a": 1}', 2]);
});

test('a full disk leaves a hard-linked file whole', (t) => {
  const { file, folder } = scratch('{"a": 1}');
  fs.linkSync(file, join(folder, 'other.json'));
  const { writeFileSync } = fs;
  t.mock.method(fs, 'writeFileSync', (path, content, options) => {
    const fits = path !== file || content.length <= 9;
    writeFileSync(path, fits ? content : content.subarray(0, 9), options);
    if (!fits) throw Object.assign(new Error('full'), { code: 'ENOSPC' });
  });
  assert.throws(() => install(step(file)), /the disk is full/);
  assert.equal(read(file), '{"a": 1}');
});

test('a read-only file is left alone, by install and by undo', () => {
  const { file, home } = scratch('{"a": 1}');
  fs.chmodSync(file, 0o444);
  assert.throws(() => plan(step(file)), /read-only/);
  assert.equal(fs.existsSync(home), false);
  fs.chmodSync(file, 0o644);
  install(step(file));
  fs.chmodSync(file, 0o444);
  assert.deepEqual(plan(step(file)).changes, []);
  assert.throws(uninstall, /read-only/);
  fs.chmodSync(file, 0o644);
  uninstall();
  assert.equal(read(file), '{"a": 1}');
});

test('a brief lock is waited out', (t) => {
  const { file } = scratch('{"a": 1}');
  t.mock.method(fs, 'readFileSync').mock.mockImplementationOnce(() => {
    throw Object.assign(new Error('locked'), { code: 'EBUSY' });
  });
  syncBuiltinESMExports();
  assert.deepEqual(readSettings(file, 'strict'), { a: 1 });
  assert.equal(fs.readFileSync.mock.callCount(), 2);
  t.mock.restoreAll();
  syncBuiltinESMExports();
});
