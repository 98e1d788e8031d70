import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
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
  assert.match(await refusal('sound.aproval', 'none'), /^2 .*\nThe closest names are sound\.approval, /);
  assert.match(await refusal('language', 'kr'), /^2 .*\nIt takes auto, en, ko\./);
  assert.match(await refusal('events.done', 'maybe'), /^2 .*\nIt takes true or false\./);
});

test('a key may have its dots anywhere, and be there twice', async (t) => {
  const { config, file } = withConfig(t, '{"push.ntfy": {"token": "a"}, "push": {"ntfy.token": "b"}}');
  assert.equal((await config('get', 'push.ntfy.token')).stdout, 'b\n');
  await config('set', 'push.ntfy.token', 'c');
  assert.equal(readFileSync(file, 'utf8'), '{"push.ntfy": {"token": "a"}, "push": {"ntfy.token": "c"}}');
  await config('unset', 'push.ntfy.token');
  assert.equal((await config('get', 'push.ntfy.token')).stdout, '\n');
});

test('a hand-written value that is in the way, or names no file, is named', async (t) => {
  const { config } = withConfig(t, '{"sound": "soft", "sound.approval": "gone.wav"}');
  assert.match(
    (await config('set', 'sound.done', 'soft')).stderr,
    /config\.jsonc: "sound" is not a setting, and it is in the way/,
  );
  assert.match((await config('list')).stderr, /sound\.approval names a missing file, gone\.wav/);
});

test('typed paths are stored in full, and quiet hours may end at 24:00', async (t) => {
  const { config, file, home, project } = withConfig(t);
  copyFileSync(repoFile('dist/assets/chime.wav'), join(home, 'a.wav'));
  await config('set', 'sound.done', '~/a.wav');
  await config('set', 'quiet.projects', '., .dotfiles');
  await config('set', 'quiet.hours', '22:00-24:00');
  const { sound, quiet } = parse(readFileSync(file, 'utf8'));
  assert.equal(sound.done, join(home, 'a.wav'));
  assert.deepEqual(quiet, { projects: [project, '.dotfiles'], hours: '22:00-24:00' });
});

test('"~" in a hand-written folder is the home', async (t) => {
  const { config, home } = withConfig(t, '{"quiet.projects": ["~/work"]}');
  assert.equal((await config('get', 'quiet.projects')).stdout, `${home}/work\n`);
});

test('with --json, wrong usage is JSON too', async (t) => {
  const { code, stdout } = await makeSandbox(t).toastbell(['send', '--json', '-x']);
  const expected = { error: "unknown option '-x'", fix: 'Put -- before a value that starts with a dash.' };
  assert.deepEqual([code, JSON.parse(stdout)], [2, expected]);
});

test('a mistyped subcommand gets the nearest', async (t) => {
  const { toastbell } = makeSandbox(t);
  assert.match((await toastbell(['config', 'sett', 'language', 'ko'])).stderr, /Did you mean set\?/);
  assert.match((await toastbell(['approvals', 'alow', 'npm test'])).stderr, /Did you mean allow\?/);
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

  test("speaks the system's language, and a file that was never whole silences nothing and shows no request", async (t) => {
    const { fire, file, notifications } = await running(t);
    writeFileSync(file, '{ "events": { "approval": false } oops');
    await fire('Notification', 'notification-exec', { env: { LANG: 'ko_KR.UTF-8' } });
    assert.equal(notifications()[0].title, 'p1 · Gemini CLI 승인 필요');
    assert.doesNotMatch(JSON.stringify(notifications()), /touch/);
  });

  test('keeps a copy of a hand-written file, which holds while the file is broken', async (t) => {
    const { fire, file, notifications, toastbellHome } = await running(t);
    writeFileSync(file, '{ "language": "ko", "events": { "done": false } }');
    await fire('Notification', 'notification-exec');
    assert.match(readFileSync(join(toastbellHome, 'config.last-good.json'), 'utf8'), /"ko"/);
    writeFileSync(file, '{ oops');
    assert.match((await fire('AfterAgent', 'after-agent-short')).note, /events\.done/);
    await fire('Notification', 'notification-exec');
    assert.match(notifications()[0].body, /touch/);
    assert.equal(notifications().at(-1).title, 'p3 · Gemini CLI 승인 필요');
    assert.doesNotMatch(JSON.stringify(notifications().at(-1)), /touch/);
  });

  test("leaves to Gemini what Gemini's own notifications will do", async (t) => {
    const { fire, toastbell } = await running(t);
    const outcomesIn = async (env) =>
      (await fire('Notification', 'notification-exec', { env })).outcomes.map(({ detail }) => detail).join('; ');
    await toastbell(['install', '--method', 'auto']);
    assert.match(await outcomesIn({ TERM_PROGRAM: 'iTerm.app' }), /^the terminal shows its own/);
    assert.match(
      await outcomesIn({ WT_SESSION: '1' }),
      /^shown by the notification server; the agent rings it itself$/,
    );
    assert.match(await outcomesIn({}), /^shown by the notification server; .*played chime/);
    const { stdout } = await toastbell(['status'], { env: { TERM_PROGRAM: 'iTerm.app' } });
    assert.match(stdout, /are on, and each one shows a notification in iTerm2\. .* test --method osc9/);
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
