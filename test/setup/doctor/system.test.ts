import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { checkMarks } from '../../../src/setup/doctor/windows.ts';
import * as presence from '../../../src/platform/windows/presence.ts';
import {
  isAway,
  isRecording,
  isShowing,
  quietHoursAreOn,
  ticksSince,
} from '../../../src/platform/windows/presence-decoding.ts';
import { defer, makeSandbox, needs, tempFolder } from '../../rig/index.ts';

async function doctor(sandbox, { fix = false, env = {} } = {}) {
  const { code, stdout } = await sandbox.toastbell(['doctor', '--quick', '--json', ...(fix ? ['--fix'] : [])], { env });
  const { checks } = JSON.parse(stdout);
  const about = (topic) => checks.flatMap(({ id, status, message }) => (id === topic ? `${status}: ${message}` : []));
  return { code, checks, about: (topic) => about(topic).join('\n') };
}

describe("Windows Terminal's settings", needs('install'), () => {
  async function installed(t) {
    const sandbox = makeSandbox(t);
    const file = join(sandbox.root, 'settings.json');
    writeFileSync(file, '{}');
    await sandbox.toastbell(['install', '--terminal-settings', file]);
    const { defaults } = JSON.parse(readFileSync(file, 'utf8')).profiles;
    const seed = (changes, list = []) =>
      writeFileSync(file, JSON.stringify({ profiles: { defaults: { ...defaults, ...changes }, list } }));
    return { sandbox, file, seed };
  }

  test("the user's choices are named, and --fix leaves them", async (t) => {
    const { sandbox, file, seed } = await installed(t);
    const work = { name: 'Work', guid: '{1}' };
    for (const [defaults, list, expected] of [
      [{}, [{ ...work, bellStyle: 'audible' }], /^ok: .*their own bellStyle: "Work"\.$/],
      [{}, [{ ...work, bellStyle: 'none', hidden: true }], /^ok: .*mutes the bell\.$/],
      [{ bellStyle: 'none' }, [work], /^warning: .*defaults, bellStyle "none" mutes .*plays its chime there\.$/],
      [{}, [{ ...work, bellStyle: ['window'] }], /^warning: .*"Work", bellStyle \["window"\] mutes .*chime there\.$/],
      [{}, [{ name: 'No id', bellStyle: false }], /^fault: .*"No id", bellStyle false .*make no sound\.$/],
      [{ bellSound: 'gone.wav' }, [work], /^warning: .*defaults, the bellSound gone\.wav is missing.*$/],
      [{}, [{ ...work, bellSound: ['gone.wav'] }], /^warning: .*"Work", the bellSound gone\.wav is missing.*$/],
    ]) {
      seed(defaults, list);
      const before = readFileSync(file, 'utf8');
      assert.match((await doctor(sandbox, { fix: true })).about('terminal.bell'), expected);
      assert.equal(readFileSync(file, 'utf8'), before);
    }
  });

  test('a deleted chime is one fault, which --fix mends', async (t) => {
    const { sandbox } = await installed(t);
    const chime = join(sandbox.toastbellHome, 'assets', 'chime.wav');
    rmSync(chime);
    const { code, checks } = await doctor(sandbox);
    assert.equal(code, 1);
    assert.equal(checks.filter(({ status }) => status === 'fault').length, 1);
    assert.equal((await doctor(sandbox, { fix: true })).code, 0);
    assert.ok(existsSync(chime));
  });
});

test('missing programs are warnings, and no Windows check appears', needs('linux'), async (t) => {
  const sandbox = makeSandbox(t);
  await sandbox.toastbell(['install']);
  sandbox.fakeProgram('curl');
  const env = { PATH: sandbox.bin, DBUS_SESSION_BUS_ADDRESS: '' };
  const statuses = ({ checks }) =>
    ['curl', 'sound-player'].map((topic) => checks.find(({ id }) => id === topic).status);
  const equipped = await doctor(sandbox, { env });
  assert.deepEqual(statuses(equipped), ['ok', 'ok']);
  assert.match(equipped.about('desktop'), /^warning: There is no desktop/);
  assert.ok(!equipped.checks.some(({ id }) => /^(windows|terminal|tmux)/.test(id)));
  assert.match(
    (await doctor(sandbox, { env: { ...env, DISPLAY: 'none' } })).about('desktop'),
    /^warning: .*no session bus/,
  );

  for (const name of ['curl', 'paplay']) rmSync(join(sandbox.bin, name));
  const bare = await doctor(sandbox, { env });
  assert.deepEqual(statuses(bare), ['warning', 'warning']);
  assert.equal(bare.code, 0);
});

test('a session bus with and without a notification server', needs('desktop'), async (t) => {
  const sandbox = makeSandbox(t);
  const env = { DISPLAY: 'none', DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(sandbox.root, 'bus')}` };
  const config = join(sandbox.root, 'bus.conf');
  const policy = '<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/></policy>';
  writeFileSync(config, `<busconfig><listen>${env.DBUS_SESSION_BUS_ADDRESS}</listen>${policy}</busconfig>`);
  const bus = spawn('dbus-daemon', [`--config-file=${config}`, '--print-address']);
  defer(t, () => bus.kill());
  await once(bus.stdout, 'data');
  assert.match((await doctor(sandbox, { env })).about('desktop'), /^warning: No notification server .*ServiceUnknown/);
  assert.match((await doctor(sandbox)).about('desktop'), /^ok/);
});

test("tmux's options", needs('tmux'), async (t) => {
  const sandbox = makeSandbox(t);
  const socket = join(sandbox.root, 'tmux');
  const env = { TMUX: `${socket},0,0` };
  const tmux = (...args) => execFileSync('tmux', ['-S', socket, '-f', '/dev/null', ...args], { env: sandbox.env });
  const verdict = async () => (await doctor(sandbox, { env })).about('tmux');
  assert.equal(await verdict(), "unknown: tmux's options could not be read.");
  tmux('new-session', '-d', 'cat');
  defer(t, () => tmux('kill-server'));
  assert.match(await verdict(), /^ok/);

  await sandbox.toastbell(['install', '--method', 'osc9']);
  assert.match(await verdict(), /^warning: tmux has allow-passthrough off, .*osc9.*$/);
  tmux('set', '-g', 'allow-passthrough', 'on');
  tmux('set', '-g', 'visual-bell', 'both');
  assert.match(await verdict(), /^ok/);
  tmux('set', '-g', 'bell-action', 'none');
  tmux('set', 'visual-bell', 'on');
  tmux('set', '-g', 'monitor-bell', 'off');
  assert.match(
    await verdict(),
    /^warning.*bell-action none.*\nwarning.*visual-bell on.*\nwarning.*monitor-bell off.*$/,
  );
});

// Real streams on Windows. Elsewhere a stream's name is that of a plain file.
test('the Mark of the Web is found and removed', async (t) => {
  const home = (process.env.TOASTBELL_HOME = tempFolder(t));
  for (const [name, zone] of Object.entries({ 'hook.ps1': 3, 'koffi.node': 4, 'local.ps1': 1, 'chime.wav': 3 })) {
    writeFileSync(join(home, name), name);
    writeFileSync(join(home, `${name}:Zone.Identifier`), `[ZoneTransfer]\r\nZoneId=${zone}\r\n`);
  }
  const found = checkMarks();
  assert.deepEqual(found.map(({ message }) => /(\w+\.\w+) is marked/.exec(message)[1]).toSorted(), [
    'hook.ps1',
    'koffi.node',
  ]);
  for (const { repair } of found) await repair();
  assert.equal(checkMarks()[0].status, 'ok');
  assert.equal(readFileSync(join(home, 'hook.ps1'), 'utf8'), 'hook.ps1');
});

describe('presence', () => {
  test('is unknown off Windows', needs('posix'), () => {
    for (const ask of Object.values(presence)) assert.equal(ask(), undefined);
  });

  test('quiet hours and notification states', () => {
    const profiles = [[], [0, 0, 0, 0], [1, 0, 0, 0], [2, 0, 0, 0]].map((bytes) => Buffer.from(bytes));
    assert.deepEqual(profiles.map(quietHoursAreOn), [undefined, false, true, true]);
    const states = [1, 2, 3, 4, 5, 6, 7];
    assert.deepEqual(states.filter(isShowing), [4]);
    assert.deepEqual(states.filter(isAway), [1]);
  });

  test('idle time across the wrap, and for an input ahead of the clock', () => {
    assert.equal(ticksSince(1000, 4000), 3000);
    assert.equal(ticksSince(2 ** 31 - 10, 2 ** 31 + 10), 20);
    assert.equal(ticksSince(2 ** 32 - 100, 50), 150);
    assert.equal(ticksSince(4016, 4000), 0);
  });

  test('a recording has started lately, and has not stopped', () => {
    const HOUR = 3_600_000;
    const now = Date.UTC(2026, 0, 1);
    const hoursAgo = (hours) => (now - hours * HOUR - Date.UTC(1601, 0, 1)) * 10_000;
    const records = (LastUsedTimeStart, LastUsedTimeStop, uptimeMs = 100 * HOUR) =>
      isRecording({ LastUsedTimeStart, LastUsedTimeStop }, { now, uptimeMs });
    assert.equal(records(hoursAgo(2), 0), true);
    assert.equal(records(hoursAgo(2), hoursAgo(1)), false);
    assert.equal(records(hoursAgo(2), 0, HOUR), false);
    assert.equal(records(hoursAgo(30), 0), false);
    assert.equal(records(0, 0), false);
    assert.equal(records(undefined, undefined), false);
  });
});
