// The configuration, as people save and type it.
import assert from 'node:assert/strict';
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { secondsIn } from '../../src/config/duration.ts';
import { parseSetting } from '../../src/config/input.ts';
import { configProblems } from '../../src/config/problems.ts';
import { loadConfig } from '../../src/config/read.ts';
import { saveSettings } from '../../src/config/write.ts';
import { readForm } from '../../src/page/fields.ts';
import { neverWaitForLocks, patiently } from '../../src/settings-files/disk.ts';
import { makeSandbox, repoFile, tempFolder } from '../rig/index.ts';

function saved(t, content) {
  const file = join((process.env.TOASTBELL_HOME = tempFolder(t)), 'config.jsonc');
  writeFileSync(file, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  return file;
}

const details = (config = loadConfig()) => [config['privacy.details'], config['push.details']];

test('UTF-16 reads as UTF-8 does, also after a change', (t) => {
  const text = '\uFEFF{ // 메모\r\n"privacy": {"details": false}, "quiet.projects": ["가게"], "language": "en"}';
  for (const bytes of [Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()]) {
    const file = saved(t, bytes);
    assert.deepEqual([details(), loadConfig()['quiet.projects'], configProblems()], [[false, false], ['가게'], []]);
    saveSettings({ language: 'ko' });
    assert.equal(readFileSync(file, 'utf8'), text.replace('"en"', '"ko"'));
  }
});

test('a value means the same in the file and typed', (t) => {
  const wav = join(tempFolder(t), 'My Sound.wav');
  copyFileSync(repoFile('dist/assets/chime.wav'), wav);
  for (const [key, spelt, meant] of [
    ['language', 'KO', 'ko'],
    ['language', ' ko ', 'ko'],
    ['events.done', 'False', false],
    ['remind.afterSeconds', '300', 300],
    ['push.afterSeconds', '5m', 300],
    ['quiet.minTurnSeconds', '90 sec', 90],
    ['sound.done', 'Soft', 'soft'],
    ['sound.done', `"${wav}"`, wav],
    ['quiet.hours', '22:00–07:00', '22:00-07:00'],
    ['quiet.hours', '00:00-24:00', '00:00-24:00'],
    ['install.bellStyle', 'Audible, Taskbar', 'audible,taskbar'],
    ['push.ntfy.url', ' HTTPS://ntfy.example/Topic ', 'https://ntfy.example/Topic'],
    ['push.telegram.chatId', -100123, '-100123'],
    ['quiet.projects', '"C:\\My Work", "Acme, Inc", b', ['C:\\My Work', 'Acme, Inc', 'b']],
  ]) {
    saved(t, { [key.toUpperCase()]: spelt });
    assert.deepEqual([loadConfig()[key], configProblems()], [meant, []]);
    assert.deepEqual(parseSetting(key, String(spelt)), { [key]: meant });
  }
});

test('a change finds its key and its group in any case', (t) => {
  const file = saved(t, '{"Privacy": {"Details": "False"}, "Events": {"done": true}}');
  saveSettings({ 'privacy.details': true, 'events.failed': false });
  assert.equal(readFileSync(file, 'utf8'), '{"Privacy": {"Details": true}, "Events": {"done": true, "failed": false}}');
});

test('a duration is read whole or not at all', () => {
  assert.deepEqual([secondsIn('30', 'm'), secondsIn('30', 's')], [1800, 30]);
  for (const typed of ['1h30', '1h 30m', '1.5 Hours', '1 hour and 30 minutes', '90분', '1시간 30분', '5400초'])
    assert.equal(secondsIn(typed, 's'), 5400);
  for (const typed of ['1:30', '1,5h', '1 30', '1 30m', '1h 5x', '1-2m', '-5m', 'soon', '1시간 반', '']) {
    assert.equal(secondsIn(typed, 's'), undefined, typed);
  }
});

test('a value that can never work is named in the file, and refused when typed', (t) => {
  for (const [key, value, cause] of [
    ['quiet.projects', 'C:\temp\notes', /double each backslash/],
    ['sound.done', 'C:\temp\new.wav', /double each backslash/],
    ['push.ntfy.url', 'https://ntfy.example/my.topic', /topic of 1 to 64/],
    ['push.ntfy.url', 'https://ntfy.example:99999/topic', /port/],
    ['quiet.hours', '7:00-07:00', /same time/],
    ['sound.done', 'system:NoSuchSound', /does not have, NoSuchSound/],
    ['push.afterSeconds', '1:30', /push\.afterSeconds/],
  ]) {
    saved(t, { [key]: value });
    assert.match(configProblems().join(), cause);
    assert.throws(() => parseSetting(key, value), cause);
  }
  saved(t, Buffer.from('{"quiet.projects": ["café", "shop"]}', 'latin1'));
  assert.match(configProblems().join(), /not saved as UTF-8/);
  assert.equal(loadConfig()['quiet.projects'][1], 'shop');
});

test('a Telegram token is saved before its chat, and says what it lacks', async (t) => {
  const { toastbell } = makeSandbox(t);
  const { code, stdout } = await toastbell(['config', 'set', 'push.telegram.token', '1:a']);
  assert.match(`${code} ${stdout}`, /^0 [^]*until push\.telegram\.chatId is set/);
  assert.match((await toastbell(['status'])).stdout, /chatId/);
  await toastbell(['config', 'set', 'push.telegram.chatId', '5']);
  assert.doesNotMatch((await toastbell(['status'])).stdout, /chatId/);
});

test('privacy fails closed on a value or a key that cannot be used', (t) => {
  for (const privacy of [{ details: 'flase' }, { detail: false }, false]) {
    saved(t, { privacy, 'push.details': true });
    assert.deepEqual(details(), [false, false]);
  }
  saved(t, { language: 'kr', 'push.details': true });
  assert.deepEqual(details(), [true, true]);
});

test('the last good settings hold while the file is broken, newer, emptied or unreadable', (t) => {
  const file = saved(t, { 'events.done': false, 'push.details': true });
  const copy = join(file, '..', 'config.last-good.json');
  loadConfig(file, { remember: true });
  const { ino, mode } = statSync(copy);
  loadConfig(file, { remember: true });
  assert.equal(statSync(copy).ino, ino);
  if (process.platform !== 'win32') assert.equal(mode & 0o777, 0o600);
  for (const [spoil, cause, line] of [
    [() => writeFileSync(file, '{\n"events.done": true\n"a": 1}'), /comma is missing at line 3/, 3],
    [() => writeFileSync(file, '{"version": 2, "events.done": true}'), /version 2.*Upgrade toastbell/],
    [() => writeFileSync(file, ''), /it is empty/],
    [() => (rmSync(file), mkdirSync(file)), /Cannot read/],
  ]) {
    spoil();
    assert.deepEqual([loadConfig(file, { remember: true })['events.done'], details()], [false, [false, false]]);
    assert.match(readForm().configWarnings[0], cause);
    assert.deepEqual(readForm().unusableConfig, { line });
    assert.throws(() => saveSettings({ language: 'ko' }), /Cannot read/);
  }
});

test('status and log say that the file is broken, and a dry run keeps no copy', async (t) => {
  const { toastbell, toastbellHome } = makeSandbox(t);
  await toastbell(['status']);
  assert.ok(!existsSync(toastbellHome));
  mkdirSync(toastbellHome);
  writeFileSync(join(toastbellHome, 'config.jsonc'), '{"language": "ko"}');
  await toastbell(['install', '--dry-run']);
  assert.ok(!existsSync(join(toastbellHome, 'config.last-good.json')));
  await toastbell(['config', 'list']);
  writeFileSync(join(toastbellHome, 'config.jsonc'), '{\noops');
  assert.equal(loadConfig(join(toastbellHome, 'config.jsonc')).language, 'ko');
  assert.match((await toastbell(['status'])).stdout, /line 2.*last good settings hold/);
  assert.match(JSON.parse((await toastbell(['status', '--json'])).stdout).configWarnings[0], /line 2/);
  assert.match((await toastbell(['log'])).stderr, /line 2.*last good settings hold/);
});

test('editing a list keeps its comments and its other entries as typed', (t) => {
  const list = (...lines) => `{\n  "quiet.projects": [\n${lines.map((line) => `    ${line}\n`).join('')}  ]\n}`;
  const kept = ['// mine', '"~/exp", // trials', '"Acme, Inc", /* a client */'];
  const file = saved(t, list(...kept, '"old"'));
  const shown = readForm().fields.find(({ key }) => key === 'quiet.projects').value;
  assert.equal(shown, '~/exp, "Acme, Inc", old');
  for (const typed of [shown.replace('old', 'new'), `${homedir()}/exp, "Acme, Inc", new`]) {
    saveSettings(parseSetting('quiet.projects', typed));
    assert.equal(readFileSync(file, 'utf8'), list(...kept, '"new"'));
  }
  saveSettings({ 'quiet.projects': undefined });
  assert.deepEqual(loadConfig()['quiet.projects'], []);
  assert.match(readFileSync(file, 'utf8'), /mine[^]*trials[^]*a client/);
});

test("set-up tries a locked file again, and the notifier's reads do not", () => {
  let tries = 0;
  const lockedOnce = () => {
    if (tries++ % 2 === 0) throw Object.assign(new Error('busy'), { code: 'EBUSY' });
  };
  patiently('read', 'a.json', lockedOnce);
  neverWaitForLocks();
  assert.throws(() => patiently('read', 'a.json', lockedOnce), /has it locked/);
  assert.equal(tries, 3);
});
