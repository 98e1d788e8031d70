import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { Ajv } from 'ajv';
import { parse } from 'jsonc-parser';
import { makeSandbox, needs, repoFile, waitFor } from '../rig/index.ts';

function withConfig(t, text) {
  const sandbox = makeSandbox(t);
  const file = join(sandbox.toastbellHome, 'config.jsonc');
  mkdirSync(sandbox.toastbellHome);
  if (text) writeFileSync(file, text);
  return { ...sandbox, file, config: (...args) => sandbox.toastbell(['config', ...args]) };
}

test('set, get and unset keep the rest of the file', async (t) => {
  const before = '\uFEFF{\r\n\t// mine\r\n\t"sound.done": "none",\r\n\t"events": { "done": false },\r\n}';
  const { config, file } = withConfig(t, before);
  assert.equal((await config('get', 'sound.done')).stdout, 'none\n');
  await config('set', 'SOUND.done', 'soft');
  await config('set', 'events.done', 'on');
  assert.equal(readFileSync(file, 'utf8'), before.replace('none', 'soft').replace('false', 'true'));
  await config('unset', 'sound.done');
  assert.equal((await config('get', 'sound.done', '--json')).stdout, '"bell"\n');
});

test('a new file has a format version, and fits the schema beside it', async (t) => {
  const { config, file, toastbellHome } = withConfig(t);
  await config('set', 'sound.approval', repoFile('dist/assets/chime.wav'));
  const stored = parse(readFileSync(file, 'utf8'));
  const isValid = new Ajv().compile(JSON.parse(readFileSync(join(toastbellHome, stored.$schema), 'utf8')));
  assert.equal(stored.version, 1);
  assert.ok(isValid(stored));
  assert.ok(!isValid({ sound: { done: 'loud' } }) && !isValid({ sounds: {} }));
});

test('a wrong key or value gets the nearest valid ones', async (t) => {
  const { config } = withConfig(t);
  const refusal = async (...args) => config('set', ...args).then(({ code, stderr }) => `${code} ${stderr}`);
  assert.match(await refusal('sound.aproval', 'none'), /^2 .*\nThe nearest are sound\.approval, /);
  assert.match(await refusal('language', 'kr'), /^2 .*\nIt takes auto, en, ko\./);
  assert.match(await refusal('events.done', 'maybe'), /^2 .*\nIt takes true or false\./);
});

test('a broken file is named, and left as it is', async (t) => {
  const { config, file } = withConfig(t, '{\n"language": "ko"\n"events": {}}');
  for (const args of [['list'], ['get', 'language'], ['set', 'language', 'en']]) {
    const { code, stderr } = await config(...args);
    assert.match(`${code} ${stderr}`, /^1 .*config\.jsonc.*line 3/);
  }
  assert.equal(readFileSync(file, 'utf8'), '{\n"language": "ko"\n"events": {}}');
});

test('a set-up setting is applied at once, and undone when unset', needs('install'), async (t) => {
  const { config, toastbell, home } = withConfig(t);
  const terminal = join(home, 'terminal.json');
  const style = () => JSON.parse(readFileSync(terminal, 'utf8')).profiles.defaults.bellStyle;
  writeFileSync(terminal, '{}');
  await toastbell(['install', '--terminal-settings', terminal]);
  await config('set', 'install.bellStyle', 'audible');
  assert.equal(style(), 'audible');
  await config('unset', 'install.bellStyle');
  assert.equal(style(), 'all');
});

describe('a running notifier', needs('linux'), () => {
  async function running(t) {
    const sandbox = withConfig(t);
    await sandbox.toastbell(['install']);
    let events = 0;
    /** What the log says of a new event. */
    async function fire(event, name, options) {
      const cwd = `/projects/p${++events}`;
      await sandbox.hook(event, sandbox.payload(name, { session_id: cwd, cwd }), options);
      const log = async () => JSON.parse((await sandbox.toastbell(['log', '--json'])).stdout);
      return waitFor(async () => (await log()).find(({ project }) => project === `p${events}`), 'the log entry');
    }
    return { ...sandbox, fire };
  }

  test('follows changes of sound, events and language', async (t) => {
    const { fire, config, calls, notifications } = await running(t);
    await config('set', 'sound.approval', 'none');
    await fire('Notification', 'notification-exec');
    await config('set', 'sound.done', 'soft');
    await config('set', 'language', 'ko');
    await fire('AfterAgent', 'after-agent-short');
    await config('set', 'events.done', 'false');
    assert.match((await fire('AfterAgent', 'after-agent-short')).note, /events\.done/);
    assert.deepEqual(
      notifications().map(({ title }) => title),
      ['p1 · Gemini CLI needs approval', 'p2 · Gemini CLI 완료'],
    );
    assert.match(calls('paplay').join('|'), /^[^|]*chime-soft\.wav$/);
  });

  test("speaks the system's language, and a broken file silences nothing", async (t) => {
    const { fire, file, notifications } = await running(t);
    writeFileSync(file, '{ "events": { "approval": false } oops');
    await fire('Notification', 'notification-exec', { env: { LANG: 'ko_KR.UTF-8' } });
    assert.deepEqual(
      [notifications()[0].title, notifications()[0].body],
      ['p1 · Gemini CLI 승인 필요', '실행: touch a.txt'],
    );
  });

  test("leaves to Gemini what Gemini's own notifications will do", async (t) => {
    const { fire, toastbell } = await running(t);
    const outcomesIn = async (env) =>
      (await fire('Notification', 'notification-exec', { env })).outcomes.map(({ detail }) => detail).join('; ');
    await toastbell(['install', '--method', 'auto']);
    assert.match(await outcomesIn({ TERM_PROGRAM: 'iTerm.app' }), /^the terminal shows its own/);
    assert.match(await outcomesIn({ WT_SESSION: '1' }), /^shown by notify-send; the agent rings it itself$/);
    assert.match(await outcomesIn({}), /^shown by notify-send; .*played chime/);
    const { stdout } = await toastbell(['status'], { env: { TERM_PROGRAM: 'iTerm.app' } });
    assert.match(stdout, /are on\. Its notificationMethod, auto, sends osc9, which shows a notification in iTerm2\./);
  });
});

test('`test --method` sends the sequence, wrapped for tmux and screen', async (t) => {
  const { toastbell } = makeSandbox(t);
  const sent = async (method, env) => (await toastbell(['test', '--method', method], { env })).stdout.split('Sent')[0];
  assert.equal(await sent('bell', { TMUX: '1' }), '\x07');
  assert.equal(await sent('osc777', {}), '\x1b]777;notify;toastbell;osc777 works here\x07');
  assert.equal(await sent('osc9', { TMUX: '1' }), '\x1bPtmux;\x1b\x1b]9;toastbell: osc9 works here\x07\x1b\\');
  assert.equal(await sent('osc9', { STY: '1' }), '\x1bP\x1b]9;toastbell: osc9 works here\x07\x1b\\');
});
