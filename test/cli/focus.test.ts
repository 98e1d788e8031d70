import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { defer, makeSandbox, needs, repoFile, waitFor } from '../rig/index.ts';
import { storeSessions } from '../rig/stored.ts';

/** Stores sessions as a notifier does, each in a window that is numbered like its place in the list. */
function withSessions(t, ...sessions) {
  const sandbox = makeSandbox(t);
  sandbox.fakeProgram('xdotool');
  const stored = sessions.map(({ id, ...rest }, index) => ({
    id: id.padEnd(16, '0'),
    agent: { id: 'gemini', name: 'Gemini CLI' },
    cwd: sandbox.project,
    project: `shop-${id}`,
    origin: { env: { WINDOWID: `${index + 1}` } },
    state: 'waiting',
    since: Date.now(),
    ...rest,
  }));
  storeSessions(sandbox.toastbellHome, stored);
  return {
    ...sandbox,
    focus: (...args) => sandbox.toastbell(['focus', ...args]).then((r) => `${r.code} ${r.stdout}${r.stderr}`.trim()),
    click: (uri) => sandbox.run(process.execPath, [repoFile('dist/click.cjs'), uri]),
  };
}

async function withSessionStarted(t, start) {
  const sandbox = makeSandbox(t);
  sandbox.fakeProgram('xdotool');
  await sandbox.toastbell(['install']);
  await start(sandbox);
  await waitFor(async () => JSON.parse((await sandbox.toastbell(['sessions', '--json'])).stdout)[0], 'the session');
  return sandbox;
}

const storedOrigins = ({ toastbellHome }) =>
  JSON.parse(readFileSync(join(toastbellHome, 'sessions.json'), 'utf8')).sessions.map(({ origin }) => origin);

describe('focus', needs('linux'), () => {
  test('goes to the longest wait, or else to the latest to finish', async (t) => {
    const others = [
      { id: 'a', state: 'working', since: 9 },
      { id: 'b', state: 'done', since: 1 },
      { id: 'c', state: 'done', since: 2 },
    ];
    const waiting = withSessions(t, ...others, { id: 'd', since: 4 }, { id: 'e', since: 3 });
    assert.equal(await waiting.focus(), '0 √ shop-e: window raised');
    assert.deepEqual(waiting.calls('xdotool'), [['windowactivate', '5']]);
    assert.deepEqual(JSON.parse((await withSessions(t, ...others).toastbell(['focus', '--json'])).stdout), {
      id: 'c000000000000000',
      project: 'shop-c',
      outcome: { status: 'reached', detail: 'window raised' },
    });
    assert.match(await withSessions(t, others[0]).focus(), /^1 toastbell: No session is waiting or has finished/);
    assert.equal(await withSessions(t).focus(), '1 toastbell: There are no live sessions.');
  });

  test('takes the start of an id, if it fits only one', async (t) => {
    const { focus } = withSessions(t, { id: 'ab1' }, { id: 'ab2', state: 'working' });
    assert.equal(await focus('AB2'), '0 √ shop-ab2: window raised');
    assert.match(await focus('ab'), /^2 .*2 sessions start with "ab".\n.*ab10+ \(shop-ab1\), ab20+ \(shop-ab2\)/);
    assert.match(
      await focus('f'),
      /^1 toastbell: No live session has the id or the project "f".\nRun "toastbell sessions"/,
    );
    assert.match(await focus(''), /^2 toastbell: The id is empty/);
  });

  test('says so where the window is unknown or cannot be raised', async (t) => {
    const unknown = [{}, { WINDOWID: '--help' }, { WINDOWID: '7', TERM_PROGRAM: 'vscode' }];
    const sandbox = withSessions(t, { id: 'a' }, ...unknown.map((env, id) => ({ id: `${id}`, origin: { env } })));
    for (const id in unknown) assert.match(await sandbox.focus(id), /^1 .*does not tell which window/);
    sandbox.fakeProgram('xdotool', 'echo no display >&2; exit 1');
    assert.equal(await sandbox.focus('a'), '1 × shop-a: xdotool failed: no display');
  });

  test('a closed terminal gives one message, and an unknown id none', async (t) => {
    const sandbox = withSessions(t, { id: 'a', origin: { env: { WINDOWID: '1' }, tty: '/dev/pts/closed' } });
    assert.equal(await sandbox.focus(), '1 × shop-a: its terminal has been closed');
    assert.equal((await sandbox.click('toastbell://focus/b000000000000000')).code, 1);
    await sandbox.click('toastbell://focus/a000000000000000');
    assert.deepEqual(
      sandbox.notifications().map(({ title, body }) => [title, body]),
      [['That terminal has been closed', 'shop-a']],
    );
    assert.deepEqual(sandbox.calls('xdotool'), []);
  });

  test('the Snooze button works for a known session only', async (t) => {
    const { click, toastbell, calls } = withSessions(t, { id: 'a' });
    await click('toastbell://snooze/b000000000000000');
    assert.doesNotMatch((await toastbell(['sessions'])).stdout, /Snoozed/);
    await click('toastbell://snooze/a000000000000000');
    assert.match((await toastbell(['sessions'])).stdout, /Snoozed for another (30|29) min/);
    assert.deepEqual(calls('xdotool'), []);
  });

  test("opens the app that the hook named, and tells the notifier of the user's visit", async (t) => {
    const sandbox = await withSessionStarted(t, async ({ hook, payload, toastbell, notifications }) => {
      await toastbell(['send', 'The notifier runs, so the hook is curl']);
      await hook('AfterAgent', payload('after-agent-short'), { env: { __CFBundleIdentifier: 'com.apple.Terminal' } });
      await waitFor(() => notifications().length === 2, 'the notification');
    });
    sandbox.fakeProgram('open');
    assert.equal((await sandbox.toastbell(['focus'])).code, 0);
    assert.deepEqual(sandbox.calls('open'), [['-b', 'com.apple.Terminal']]);
    await waitFor(
      async () => /it was answered or seen/.test((await sandbox.toastbell(['log'])).stdout),
      'the withdrawal',
    );
  });

  const ZELLIJ = { ZELLIJ_SESSION_NAME: '-my work', ZELLIJ_PANE_ID: '0' };
  const WEZTERM = { TERM_PROGRAM: 'WezTerm', WEZTERM_UNIX_SOCKET: 'gui-sock-1', WEZTERM_PANE: '3' };
  const KITTY = { TERM: 'xterm-kitty', KITTY_LISTEN_ON: 'unix:kitty-1', KITTY_WINDOW_ID: '4' };

  for (const [program, env, args] of [
    ['zellij', { ...KITTY, ...ZELLIJ }, ['--session=-my work', 'action', 'focus-pane-id', '0']],
    ['wezterm', WEZTERM, ['cli', '--no-auto-start', 'activate-pane', '--pane-id', '3']],
    ['kitty', KITTY, ['@', '--to=unix:kitty-1', 'focus-window', '--match=id:4']],
  ]) {
    test(`asks ${program} for the pane that the hook named`, async (t) => {
      const sandbox = await withSessionStarted(t, async ({ hook, payload, toastbell }) => {
        await toastbell(['test', 'done']);
        await hook('Notification', payload('notification-exec'), { env: { ...env, WINDOWID: '7' } });
      });
      // As if the agent had ended, or the terminal that runs this test would overrule the variables.
      const stored = await waitFor(() => storedOrigins(sandbox).find((one) => one.env.WINDOWID), 'the session');
      const { focus, fakeProgram, calls } = withSessions(t, { id: 'a', origin: { env: stored.env } });
      fakeProgram(program, `[ "$WEZTERM_UNIX_SOCKET" = "${env.WEZTERM_UNIX_SOCKET ?? ''}" ]`);
      assert.equal(await focus(), '0 √ shop-a: window raised, pane selected');
      assert.deepEqual(calls(program), [args]);
    });
  }

  test('says how far it got where a pane cannot be selected or its window raised', async (t) => {
    const envs = [{ ...ZELLIJ, WINDOWID: '7' }, WEZTERM, { ...KITTY, KITTY_LISTEN_ON: undefined, WINDOWID: '7' }];
    const { focus, fakeProgram } = withSessions(t, ...envs.map((env, id) => ({ id: `${id}`, origin: { env } })));
    fakeProgram('zellij', `echo "error: Found argument 'focus-pane-id' which wasn't expected" >&2; exit 2`);
    assert.match(await focus('0'), /^1 .*window raised, but this zellij cannot select a pane: update it/);
    fakeProgram('zellij', `echo 'Pane Terminal(0) is already focused' >&2; exit 1`);
    assert.match(await focus('0'), /^0 .*window raised, pane selected/);
    fakeProgram('wezterm');
    assert.match(await focus('1'), /^1 .*pane selected, but its terminal does not tell which window/);
    assert.match(await focus('2'), /^1 .*window raised, but kitty needs "allow_remote_control/);
  });

  test('selects the tmux pane, shows it in the client used last, and types nothing', needs('tmux'), async (t) => {
    let tmux, pane, socket;
    const sandbox = await withSessionStarted(t, async ({ root, env, hook, payload }) => {
      socket = join(root, 'tmux');
      tmux = (...args) => execFileSync('tmux', ['-S', socket, ...args], { env, encoding: 'utf8' }).trim();
      pane = tmux('-f', '/dev/null', 'new-session', '-d', '-s', 'agent', '-P', '-F', '#{pane_id}', 'cat');
      defer(t, () => tmux('kill-server'));
      tmux('split-window', '-t', pane, 'cat', ';', 'new-window', '-t', 'agent:', 'cat');
      for (const name of ['older', 'newer']) tmux('new-session', '-d', '-s', name, 'cat');
      const inPane = { TMUX: `${socket},1,0`, TMUX_PANE: pane, WINDOWID: '9' };
      await hook('Notification', payload('notification-exec'), { env: inPane });
    });
    const focus = async () => JSON.parse((await sandbox.toastbell(['focus', '--json'])).stdout).outcome;
    assert.deepEqual(await focus(), { status: 'partly', detail: 'pane selected, but no terminal is attached to tmux' });
    assert.equal(tmux('display-message', '-p', '-t', 'agent:', '#{pane_id}'), pane);

    const clients = (format) => tmux('list-clients', '-F', format).split('\n');
    for (const [index, name] of ['older', 'newer'].entries()) {
      // tmux counts activity in seconds.
      await waitFor(() => Date.now() / 1000 > Number(clients('#{client_activity}')[0]) + 1.1, 'the next second');
      tmux('new-session', '-d', `TMUX= WINDOWID=${index + 1} exec tmux -S '${socket}' attach -t ${name}`);
      await waitFor(() => clients('#{session_name}').includes(name), 'the client');
    }
    assert.deepEqual(await focus(), { status: 'reached', detail: 'window raised, pane selected' });
    assert.deepEqual(clients('#{session_name}'), ['older', 'agent']);
    assert.equal(clients('#{pane_id}')[1], pane);
    assert.deepEqual(sandbox.calls('xdotool'), [['windowactivate', '2']]);
    assert.equal(tmux('capture-pane', '-p', '-t', pane), '');
  });
});
