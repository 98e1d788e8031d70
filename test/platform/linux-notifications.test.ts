import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { busSockets } from '../../src/platform/linux/bus-address.ts';
import { installed } from '../notifier/installed.ts';
import { makeSandbox, needs, waitFor } from '../rig/index.ts';
import { startNotificationServer } from '../rig/notification-server.ts';

async function desktop(t, options = {}) {
  const box = await installed(t, options);
  const log = async () => JSON.parse((await box.toastbell(['log', '--json'])).stdout);
  const logged = (pattern) => waitFor(async () => pattern.test(JSON.stringify(await log())), `${pattern} in the log`);
  return {
    ...box,
    logged,
    clicks: async () => (await log()).filter(({ event }) => event === 'click'),
    /** Resolves once the notifier knows the server's number for it. */
    async ask(command) {
      await box.expectShown(command, {}, { cwd: `/${command}` });
      const isShown = ({ project, outcomes }) => project === command && outcomes?.[0].status === 'ok';
      await waitFor(async () => (await log()).some(isShown), 'the log');
      return box.server.showing().at(-1);
    },
    dismiss: (project) => box.toastbell(['dismiss', project]),
  };
}

test("a bus address gives its Unix sockets, and then the user's usual one", needs('posix'), () => {
  const DBUS_SESSION_BUS_ADDRESS =
    'unix:path=/a%20b,guid=1;tcp:host=example.invalid;unixexec:path=/bin/false;unix:guid=2,abstract=/c;nonsense';
  assert.deepEqual(busSockets({ DBUS_SESSION_BUS_ADDRESS, XDG_RUNTIME_DIR: '/d' }), ['/a b', '\0/c', '/d/bus']);
  assert.deepEqual(busSockets({}), []);
});

describe('Linux notifications', needs('linux'), () => {
  test('a request stays and a result may expire, and neither the bus nor a file gets a URI', async (t) => {
    const { ask, fire, payload, notifications, toastbellHome } = await desktop(t);
    const { timeout, actions } = await ask('make');
    assert.deepEqual([timeout, actions], [0, ['default', 'Go to the terminal', '0', 'Snooze 30 min']]);
    await fire(payload('after-agent-short'), {}, 'AfterAgent');
    assert.equal((await waitFor(() => notifications()[1], 'the result')).timeout, -1);
    assert.doesNotMatch(readFileSync(join(toastbellHome, 'notifications.json'), 'utf8'), /toastbell:/);
  });

  test("Snooze snoozes, but only on the server's word and for a button that is there", async (t) => {
    const { ask, server, logged, clicks } = await desktop(t);
    const shown = await ask('make');
    server.invoke(shown, 'default', ':1.99');
    for (const key of ['1', 'length', '', 'toastbell://snooze/0123456789abcdef', '0']) server.invoke(shown, key);
    await logged(/snoozed for 30 min/);
    assert.deepEqual(
      (await clicks()).map(({ note }) => note),
      ['snoozed for 30 min'],
    );
    assert.deepEqual(server.showing(), []);
  });

  for (const withCurl of [true, false]) {
    test(`each session reaches its own desktop, ${withCurl ? 'with' : 'without'} curl`, async (t) => {
      const { ask, fire, request, dismiss, root, bodies } = await desktop(t, { withCurl });
      await ask('first');
      mkdirSync(join(root, 'run'));
      const [named, usual] = ['other', 'run/bus'].map((name) => startNotificationServer(t, join(root, name)));
      const XDG_RUNTIME_DIR = join(root, 'run');
      await fire(request('named', { cwd: '/named' }), {
        env: { DBUS_SESSION_BUS_ADDRESS: named.address, XDG_RUNTIME_DIR },
      });
      await fire(request('usual'), { env: { DBUS_SESSION_BUS_ADDRESS: `unix:path=${root}/gone`, XDG_RUNTIME_DIR } });
      await waitFor(() => named.showing().length && usual.showing().length, 'both');
      assert.deepEqual(
        [bodies(), ...[named, usual].map((server) => server.showing().map(({ body }) => body))],
        [['Run: first'], ['Run: named'], ['Run: usual']],
      );
      await dismiss('named');
      await waitFor(() => named.showing().length === 0, 'the withdrawal');
      assert.equal(usual.showing().length, 1);
    });
  }

  test('the next notifier hears the click on what a killed one showed, and withdraws it', async (t) => {
    const { ask, dismiss, endNotifier, toastbell, server, logged, notifications, calls } = await desktop(t);
    const [one, other] = [await ask('one'), await ask('other')];
    await waitFor(() => calls('paplay').length === 2, 'both sounds');
    await endNotifier();
    await waitFor(() => !server.isHeard(one), 'the connection to end');
    await toastbell(['config', 'set', 'sound.done', 'none']);
    await toastbell(['send', 'start']);
    await waitFor(() => server.isHeard(one) && server.isHeard(other), 'the take-over');
    await dismiss('other');
    await waitFor(() => other.fate === 'withdrawn', 'the withdrawal');
    server.invoke(one, '0');
    await logged(/snoozed for 30 min/);
    assert.deepEqual([notifications().length, calls('paplay').length], [3, 2]);
  });

  test('a server gets markup only if it reads markup, and buttons only if it shows the request', async (t) => {
    const { fire, request, logged, server } = await desktop(t);
    const shownBy = (capabilities) => (server.restart(capabilities), waitFor(() => server.showing()[0], 'it again'));
    await fire(request('a && b'));
    await logged(/shown by the notification server/);
    assert.equal(server.showing()[0].body, 'Run: a &amp;&amp; b');
    const plain = await shownBy(['actions', 'body']);
    assert.deepEqual([plain.body, plain.actions.length], ['Run: a && b', 4]);
    assert.deepEqual((await shownBy(['actions'])).actions, ['default', 'Go to the terminal']);
  });

  test("a new server gets the requests again, and none of the old one's numbers", async (t) => {
    const { ask, dismiss, endNotifier, server, logged } = await desktop(t);
    await ask('make');
    server.restart();
    await waitFor(() => server.showing()[0]?.body === 'Run: make', 'the request again');
    await endNotifier();
    server.restart();
    await makeSandbox(t).toastbell(['send', "another's"], { env: { DBUS_SESSION_BUS_ADDRESS: server.address } });
    await dismiss('make');
    await logged(/withdrawal/);
    assert.deepEqual(
      server.showing().map(({ title, number }) => [title, number]),
      [["another's", 1]],
    );
  });

  test('it connects again after the bus has dropped it', async (t) => {
    const { ask, dismiss, server } = await desktop(t);
    const shown = await ask('make');
    server.disconnect();
    await dismiss('make');
    await waitFor(() => shown.fate === 'withdrawn', 'the withdrawal');
  });

  test('what a hanging server shows too late is taken down', async (t) => {
    const { fire, request, dismiss, server, logged, notifications } = await desktop(t);
    const resume = server.hang();
    await fire(request('make', { cwd: '/make' }), { env: { DISPLAY: ':999' } });
    await logged(/did not answer/);
    await dismiss('make');
    await logged(/withdrawal/);
    resume();
    await waitFor(() => notifications()[0]?.fate === 'withdrawn', 'the withdrawal');
  });

  test('a notifier that is started with a poor PATH still plays', async (t) => {
    const { expectShown, home, bin, calls } = await desktop(t);
    const real = ['/usr/local/bin', '/usr/bin'].some((folder) => existsSync(join(folder, 'paplay')));
    if (real) return t.skip('a real player would be found first');
    mkdirSync(join(home, '.local/bin'), { recursive: true });
    renameSync(join(bin, 'paplay'), join(home, '.local/bin/paplay'));
    await expectShown('make', { env: { PATH: bin } });
    await waitFor(() => calls('paplay').length === 1, 'the sound');
  });

  test('an idle notifier stays for as long as a click can come', async (t) => {
    const { run, root, toastbell, toastbellHome, server, notifierPid } = await desktop(t);
    // A signal stands for the end of the idle time.
    const [preload, checked] = [join(root, 'idle.cjs'), join(root, 'checked')];
    const onSignal = `process.on('SIGUSR2', () => (go(), require('fs').writeFileSync(${JSON.stringify(checked)}, '')))`;
    writeFileSync(
      preload,
      `const real = setInterval; setInterval = (go, ms) => (ms === 900000 && ${onSignal}, real(go, ms));`,
    );
    const runtime = readFileSync(join(toastbellHome, 'bin/runtime'), 'utf8');
    const ended = run(process.execPath, ['-r', preload, join(toastbellHome, 'runtime', runtime, 'dist/notifier.cjs')]);
    const pid = await waitFor(notifierPid, 'the notifier');
    await toastbell(['send', 'news']);
    async function pidAfterIdleTime() {
      process.kill(pid, 'SIGUSR2');
      await waitFor(() => (rmSync(checked), true), 'the check');
      return notifierPid();
    }
    assert.equal(await pidAfterIdleTime(), pid);
    server.expire(server.showing()[0]);
    await waitFor(async () => !(await pidAfterIdleTime()), 'its exit');
    assert.equal((await ended).code, 0);
  });
});
