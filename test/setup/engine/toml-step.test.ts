import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from 'smol-toml';
import { openJournal } from '../../../src/setup/engine/journal.ts';
import { tomlStep } from '../../../src/setup/engine/toml-step.ts';
import { planUndo } from '../../../src/setup/engine/undo.ts';
import { tempFolder } from '../../rig/index.ts';

function scratch(t, before) {
  const folder = tempFolder(t);
  process.env.TOASTBELL_HOME = join(folder, 'toastbell');
  const file = join(folder, 'config.toml');
  if (before !== undefined) writeFileSync(file, before);
  const journal = openJournal();
  return {
    file,
    read: () => (existsSync(file) ? readFileSync(file, 'utf8') : undefined),
    plan: (repair = false) => tomlStep('codex', file, 'tui', 'notifications').plan(journal, { repair }),
    undo: () => planUndo(openJournal().records[0], journal).apply(),
  };
}

for (const before of [
  undefined,
  '',
  'model = "a"',
  '\uFEFFmodel = "a"\r\n\r\n[tui] # mine\r\ntheme = "b"\r\n',
  '[tui]\n',
  '[tui.model_availability_nux]\na = 1\n',
  'tui.theme = "b"\n[features]\n',
  'notes = """\n[tui]\n"""\n',
]) {
  test(`the switch is set once and undone to the byte: ${JSON.stringify(before)}`, (t) => {
    const { read, plan, undo } = scratch(t, before);
    assert.match(plan().diff(), /^\+(tui\.)?notifications = false/m);
    assert.equal(read(), before);
    plan().apply();
    assert.equal(parse(read().replace('\uFEFF', '')).tui.notifications, false);
    assert.deepEqual(plan().changes, []);
    undo();
    assert.equal(read(), before);
  });
}

const TRUST = '\n[hooks.state."a:stop:0:0"]\ntrusted_hash = "x"\n';

for (const [added, left] of [
  [TRUST, `model = "a"\n${TRUST}`],
  [`theme = "b"\n${TRUST}`, `model = "a"\n\n[tui]\ntheme = "b"\n${TRUST}`],
]) {
  test(`what the owner adds later stays: ${JSON.stringify(added)}`, (t) => {
    const { file, read, plan, undo } = scratch(t, 'model = "a"\n');
    plan().apply();
    writeFileSync(file, read() + added);
    undo();
    assert.equal(read(), left);
  });
}

for (const before of ['[tui]\nnotifications = true\n', 'tui = { theme = "b" }\n', '[broken']) {
  test(`a file is left, with a note: ${JSON.stringify(before)}`, (t) => {
    const { read, plan } = scratch(t, before);
    plan().apply();
    assert.deepEqual([read(), plan().changes, plan().notes.length], [before, [], 1]);
  });
}

test('a switch that the user has removed comes back only with a repair', (t) => {
  const { file, plan } = scratch(t, '');
  plan().apply();
  writeFileSync(file, '');
  assert.deepEqual([plan().changes, plan(true).changes], [[], ['set tui.notifications to false']]);
});
