import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openJournal } from '../../../src/setup/engine/journal.ts';
import { agentStep, geminiWanted, install, read, scratch, uninstall, write } from './scratch.ts';

function installed() {
  const { file, home } = scratch('{"b": 1}');
  install(agentStep(file, geminiWanted()));
  return { file, journal: join(home, 'journal.json'), copy: join(home, 'journal.copy.json') };
}

for (const damage of ['', '{"format": 1, "rec', '{"format": 1, "records": [{}]}', undefined]) {
  test(`the second copy stands in for a journal that is ${JSON.stringify(damage) ?? 'gone'}`, () => {
    const { file, journal } = installed();
    if (damage === undefined) rmSync(journal);
    else write(journal, damage);
    uninstall();
    assert.equal(read(file), '{"b": 1}');
  });
}

test('two damaged copies are an error that points to the backups', () => {
  const { journal, copy } = installed();
  for (const file of [journal, copy]) write(file, '');
  assert.throws(openJournal, { message: /is damaged/, fix: /backups/ });
});

test('a newer format is refused, though the copy could be read', () => {
  write(installed().journal, '{"format": 3}');
  assert.throws(openJournal, /newer toastbell/);
});
