import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { isRunning, makeSandbox, needs, packed, repoFile, snapshot, waitFor } from '../rig/index.ts';

function withTerminal(t, text = '{\n  "profiles": { "defaults": {} }\n}\n') {
  const sandbox = makeSandbox(t);
  const file = join(sandbox.home, 'terminal.json');
  writeFileSync(file, text);
  const install = (...flags) => sandbox.toastbell(['install', ...flags, '--terminal-settings', file]);
  return { ...sandbox, file, install, bell: () => JSON.parse(readFileSync(file, 'utf8')).profiles.defaults };
}

describe('install and uninstall', needs('install'), () => {
  test('a dry run prints the diffs and writes nothing', async (t) => {
    const { install, home } = withTerminal(t);
    const before = snapshot(home);
    const { code, stdout } = await install('--dry-run', '--method', 'bell');
    assert.equal(code, 0);
    assert.match(stdout, /^\+.*"bellStyle": "all"/m);
    assert.deepEqual(snapshot(home), before);
  });

  test('a second run, with no flags, changes nothing; uninstall --purge leaves no trace', async (t) => {
    const { install, toastbell, home, bell } = withTerminal(t);
    const before = snapshot(home);
    const { stdout } = await install('--method', 'osc9', '--bell-style', 'audible,taskbar');
    assert.match(stdout, /for every program.*--bell-style/);
    assert.deepEqual(bell().bellStyle, ['audible', 'taskbar']);
    const { general } = JSON.parse(readFileSync(join(home, '.gemini', 'settings.json'), 'utf8'));
    assert.deepEqual(general, { enableNotifications: true, notificationMethod: 'osc9' });

    const installed = snapshot(home);
    assert.match((await toastbell(['install'])).stdout, /nothing changed/);
    assert.deepEqual(snapshot(home), installed);
    await toastbell(['uninstall']);
    assert.deepEqual(
      readdirSync(join(home, 'toastbell')).filter((name) => !name.startsWith('config.')),
      [],
    );
    await toastbell(['uninstall', '--purge']);
    assert.deepEqual(snapshot(home), before);
  });

  test("the user's own sound and later changes stay, unless a flag says otherwise", async (t) => {
    const { install, file, bell } = withTerminal(t, '{ "profiles": { "defaults": { "bellSound": "mine.wav" } } }');
    await install();
    writeFileSync(file, readFileSync(file, 'utf8').replace('"all"', '"window"'));
    await install();
    assert.deepEqual(bell(), { bellSound: 'mine.wav', bellStyle: 'window' });
    const sound = repoFile('dist/assets/chime-soft.wav');
    await install('--bell-sound', sound, '--bell-style', 'all');
    assert.deepEqual(bell(), { bellSound: sound, bellStyle: 'all' });
  });

  test('a wrong flag is a usage error that writes nothing', async (t) => {
    const { install, home } = withTerminal(t);
    const before = snapshot(home);
    for (const flags of [
      ['--method', 'loud'],
      ['--bell-style', 'none,window'],
      ['--bell-sound', 'gone.wav'],
      ['--what'],
    ]) {
      const { code, stderr } = await install(...flags);
      assert.equal(code, 2, stderr);
      assert.doesNotMatch(stderr, /^\s+at /m);
    }
    assert.deepEqual(snapshot(home), before);
  });

  test('a file that cannot be parsed is named and left, and the other steps happen', async (t) => {
    const { install, file, home } = withTerminal(t, '{\n  "a": 1\n  "b": 2\n}');
    const { code, stdout } = await install();
    assert.equal(code, 1);
    assert.match(stdout, /terminal\.json.*(line 3.*comma|comma.*line 3)/);
    assert.equal(readFileSync(file, 'utf8'), '{\n  "a": 1\n  "b": 2\n}');
    assert.ok(existsSync(join(home, '.gemini/extensions/toastbell/hooks/hooks.json')));
  });
});

describe('on Linux', needs('linux'), () => {
  test('with no desktop, terminal, curl or Gemini CLI, `test` shows what it would have said', async (t) => {
    const { toastbell, bin, fakeProgram } = makeSandbox(t);
    for (const player of ['paplay', 'pw-play', 'aplay']) fakeProgram(player, 'exit 1');
    fakeProgram('bash', 'exec /bin/bash "$@"');
    const env = { PATH: bin, DBUS_SESSION_BUS_ADDRESS: '' };
    assert.match((await toastbell(['install'], { env })).stdout, /Gemini CLI is not installed/);
    const { code, stdout } = await toastbell(['test'], { env });
    assert.equal(code, 0);
    assert.match(
      stdout,
      /Test: shop · Gemini CLI needs approval\n {2}Run: npm test\n\n- notification: there is no desktop here/,
    );
  });

  test('`send` needs no set-up, keeps text as text, and reports a channel that fails', async (t) => {
    const { toastbell, notifications, server } = makeSandbox(t);
    const env = { DISPLAY: ':999' };
    assert.deepEqual((await toastbell(['send', '--', '-u 빌드', '<b>C:\\new</b>'], { env })).stdout, '');
    const [{ title, body }] = notifications();
    assert.deepEqual([title, body], ['-u 빌드', '&lt;b&gt;C:\\new&lt;/b&gt;']);
    server.refuse('no server');
    const { code, stdout } = await toastbell(['send', 'again'], { env });
    assert.equal(code, 1);
    assert.match(stdout, /Failed: no server/);
  });

  test('hooks outlive their package, and follow a newer one while the notifier runs', async (t) => {
    const { root, run, hook, payload, notifications, notifierPid, toastbellHome } = makeSandbox(t);
    const copy = join(root, 'package');
    const cli = join(copy, 'dist', 'cli.cjs');
    cpSync(packed(), copy, { recursive: true });
    await run(process.execPath, [cli, 'install']);
    await run(process.execPath, [cli, 'test']);
    const old = notifierPid();

    const { version } = JSON.parse(readFileSync(join(copy, 'package.json'), 'utf8'));
    for (const bundle of readdirSync(join(copy, 'dist')).filter((name) => name.endsWith('.cjs'))) {
      const file = join(copy, 'dist', bundle);
      writeFileSync(file, readFileSync(file, 'utf8').replaceAll(`"${version}"`, '"99.0.0"'));
    }
    await run(process.execPath, [cli, 'log']);
    rmSync(copy, { recursive: true });
    assert.match(readdirSync(join(toastbellHome, 'runtime')).join(), /^99\.0\.0-\w+$/);
    assert.equal(isRunning(old), false);
    await hook('AfterAgent', payload('after-agent-short'));
    await waitFor(() => notifications().at(-1).body === 'Done. The tests pass.', 'the notification');
  });
});
