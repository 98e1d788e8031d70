import assert from 'node:assert/strict';
import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openJournal } from '../../src/setup/engine/journal.ts';
import { planUndo } from '../../src/setup/engine/undo.ts';
import { unrecordedBell } from '../../src/setup/steps/terminal-bell.ts';
import {
  chime,
  install,
  needsSymlinks,
  plan,
  read,
  scratch,
  terminalStep,
  uninstall,
  write,
} from '../setup/engine/scratch.ts';

const withDefaults = (defaults) => JSON.stringify({ profiles: { defaults } });
const defaultsIn = (file) => JSON.parse(read(file)).profiles.defaults;

function defaultsAfter(options, defaults = {}) {
  const { file } = scratch(withDefaults(defaults));
  install(terminalStep(file, options));
  return defaultsIn(file);
}

test('the default style adds no toast of Terminal', () => {
  assert.deepEqual(defaultsAfter({}), { bellStyle: 'all', bellSound: chime() });
  assert.equal(defaultsAfter({ version: '1.25.1912.0' }).bellStyle, 'all');
  assert.deepEqual(defaultsAfter({ version: '1.26.1.0' }).bellStyle, ['audible', 'window', 'taskbar']);
});

test('a chosen style is written as Terminal spells it, or refused', () => {
  const styleOf = (style, version?) => defaultsAfter({ style, version }).bellStyle;
  assert.deepEqual(styleOf('taskbar, Audible'), ['audible', 'taskbar']);
  assert.deepEqual(styleOf('visual'), ['window', 'taskbar']);
  assert.equal(styleOf('none'), 'none');
  assert.equal(styleOf('notification', '1.26.0'), 'notification');
  assert.throws(() => styleOf('notification'), /needs Windows Terminal 1.26/);
  for (const style of ['loud', 'none,audible', '']) assert.throws(() => styleOf(style), /is not a bell style/);
});

test("the user's sound stays unless they chose another", () => {
  const mine = { bellSound: 'mine.wav' };
  assert.equal(defaultsAfter({}, mine).bellSound, 'mine.wav');
  assert.equal(defaultsAfter({ soundIsChosen: true }, mine).bellSound, chime());
  assert.equal(defaultsAfter({ explicit: { sound: true } }, mine).bellSound, chime());
});

test('OSC 777 is allowed unless Terminal is known to lack it', () => {
  const key = 'compatibility.allowOSC777';
  assert.equal(defaultsAfter({ allowOsc777: true, version: '1.26.0' })[key], true);
  assert.equal(defaultsAfter({ allowOsc777: true, version: '1.24.0' })[key], undefined);
});

test('an absent or empty file is left to Terminal', () => {
  const { file } = scratch();
  assert.throws(() => install(terminalStep(file)), /does not exist/);
  assert.equal(existsSync(file), false);
  assert.throws(() => install(terminalStep(write(file, ''))), { fix: /Start Windows Terminal/ });
});

test('an array of profiles is wrapped without moving a line, and its overrides are named', () => {
  const list = '[\n    { "name": "Quiet", "bellStyle": "none" }\n  ]';
  const { file } = scratch(`{\n  "profiles": ${list}\n}`);
  const { notes } = install(terminalStep(file, { sound: '/ring.wav' }));
  const defaults = '{ "bellStyle": "all", "bellSound": "/ring.wav" }';
  assert.equal(read(file), `{\n  "profiles": { "list": ${list}, "defaults": ${defaults} }\n}`);
  assert.deepEqual(notes, ['the profile "Quiet" keeps its own bellStyle']);
});

test("Terminal's own spellings count as our values", () => {
  const { file } = scratch(withDefaults({ bellStyle: 'none' }));
  const step = terminalStep(file, { style: 'audible' });
  install(step);
  write(file, withDefaults({ bellSound: [chime()], bellStyle: ['audible'] }));
  assert.deepEqual([plan(step).changes, plan(step).notes], [[], []]);
  uninstall();
  assert.equal(read(file), withDefaults({ bellStyle: 'none' }));
});

test('a link needs a restart', needsSymlinks, () => {
  const { file, folder } = scratch('{}');
  symlinkSync(file, join(folder, 'link.json'));
  assert.match(install(terminalStep(join(folder, 'link.json'))).notes.join(), /restart Windows Terminal/);
});

function previewCopy() {
  const { file, folder } = scratch(withDefaults({ bellStyle: 'none' }));
  install(terminalStep(file));
  return write(join(folder, 'preview.json'), read(file));
}

test("Preview's copy is undone like its original", () => {
  const preview = previewCopy();
  install(terminalStep(preview, { version: '1.26.0' }));
  uninstall();
  assert.deepEqual(defaultsIn(preview), { bellStyle: 'none' });
});

test("Preview's copy is undone though install never saw it", () => {
  const preview = { settingsFile: previewCopy() };
  const journal = openJournal();
  planUndo(unrecordedBell(preview, journal), journal).apply();
  assert.deepEqual(defaultsIn(preview.settingsFile), { bellStyle: 'none' });
  assert.equal(unrecordedBell(preview, journal), undefined);
});

test('our sound goes even after the journal was lost', () => {
  const { file, home } = scratch(withDefaults({}));
  install(terminalStep(file));
  rmSync(home, { recursive: true });
  install(terminalStep(file));
  uninstall();
  assert.deepEqual(defaultsIn(file), { bellStyle: 'all' });
});
