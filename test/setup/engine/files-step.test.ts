import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { filesStep } from '../../../src/setup/engine/files-step.ts';
import { agentStep, contentsOf, geminiWanted, install, plan, read, scratch, uninstall, write } from './scratch.ts';

function step(target, contents) {
  const files = Object.fromEntries(Object.entries(contents).map(([name, content]) => [join(target, name), content]));
  return filesStep({ owner: 'agent', target, files });
}

test('files are created, updated and dropped', () => {
  const { folder } = scratch();
  const target = join(folder, 'ours');
  const first = step(target, { a: 'one\n', 'old/b': Uint8Array.of(0, 255) });
  assert.equal(
    plan(first)
      .diff()
      .match(/^\+\+\+/gm).length,
    1,
  );
  install(first);
  assert.deepEqual(plan(first).changes, []);
  assert.deepEqual(install(step(target, { a: 'two\n' })).changes, ['update a', `remove ${join('old', 'b')}`]);
  assert.deepEqual(contentsOf(target), { a: 'two\n' });
  uninstall();
  assert.deepEqual(contentsOf(folder), {});
});

test("a file of another's keeps its folder, and is not overwritten", () => {
  const target = join(scratch().folder, 'ours');
  write(join(target, 'other'), 'mine');
  assert.throws(() => plan(step(target, { other: 'one' })), /other is not toastbell's/);
  install(step(target, { a: 'one' }));
  uninstall();
  assert.deepEqual(contentsOf(target), { other: 'mine' });
});

test('a folder that two steps use goes with the last of them', () => {
  const { folder, file } = scratch();
  install(step(join(folder, 'app', 'extensions', 'toastbell'), { a: 'one' }));
  install(agentStep(file, geminiWanted()));
  uninstall();
  assert.deepEqual(contentsOf(folder), {});
});

test('files are recorded anew after the journal is lost', () => {
  const { folder, home } = scratch();
  install(step(folder, { a: 'one' }));
  rmSync(home, { recursive: true });
  assert.deepEqual(install(step(folder, { a: 'one' })).changes, ['record it as set up']);
  assert.equal(read(join(folder, 'a')), 'one');
  uninstall();
  assert.deepEqual(contentsOf(folder), {});
});
