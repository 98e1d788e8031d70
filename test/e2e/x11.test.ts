import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { platform } from '../../src/platform/platform.ts';
import { defer, makeSandbox, needs, waitFor } from '../rig/index.ts';

/** A display that asks for a cookie, with a window manager. Only what is started on it knows of it. */
async function startDisplay(t, sandbox) {
  const env = { ...sandbox.env, XAUTHORITY: join(sandbox.root, 'cookies'), DISPLAY: '' };
  const run = (program, ...args) => execFileSync(program, args, { env, encoding: 'utf8', stdio: 'pipe' }).trim();
  function start(program, ...args) {
    const child = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'ignore'] });
    const exited = once(child, 'exit');
    defer(t, () => (child.kill('SIGCONT'), child.kill(), exited));
    return child;
  }
  const addCookie = (display) => run('xauth', 'add', display, '.', '0123456789abcdef0123456789abcdef');
  addCookie(':0');
  const server = start('Xvfb', '-displayfd', '1', '-nolisten', 'tcp', '-noreset', '-auth', env.XAUTHORITY);
  env.DISPLAY = `:${String((await once(server.stdout, 'data'))[0]).trim()}`;
  addCookie(env.DISPLAY);
  await once(start('openbox', '--startup', 'echo ready').stdout, 'data');

  const active = () => run('sh', '-c', 'xdotool getactivewindow || true');
  const activate = (window) => run('xdotool', 'windowactivate', '--sync', window);
  let opened = 0;
  /** An xterm with a stand-in for an agent, which asks for approval when told to. */
  async function open(...wrapper) {
    const file = join(sandbox.root, `terminal${opened++}`);
    writeFileSync(`${file}.json`, JSON.stringify(sandbox.payload('notification-exec')));
    const hook = `sh ${sandbox.toastbellHome}/bin/hook.sh gemini Notification $$ <${file}.json`;
    writeFileSync(`${file}.sh`, `echo $$ $WINDOWID >${file}; while read line; do ${hook}; done`);
    start('xterm', '-e', ...wrapper, 'sh', `${file}.sh`);
    const [, pid, window] = await waitFor(
      () => existsSync(file) && /(\d+) (\d+)\n/.exec(readFileSync(file, 'utf8')),
      'the terminal',
    );
    await waitFor(() => active() === window, 'its window');
    return {
      window,
      origin: platform.originOfProcess(Number(pid), { DISPLAY: env.DISPLAY }),
      ask: () => run('xdotool', 'key', 'Return'),
    };
  }
  return { env, run, server, open, active, activate };
}

const observe = async (...terminals) => {
  const origins = terminals.map(({ origin }) => origin);
  return origins.map(await platform.observeTerminals(origins, origins));
};
const inFront = async (...terminals) => (await observe(...terminals)).map(({ isInFront }) => isInFront);

describe('under X11', needs('xterm', 'tmux', 'curl'), () => {
  for (const isInTmux of [false, true]) {
    test(`a request in ${isInTmux ? 'default tmux' : 'xterm'} waits until you leave, and focus goes back`, async (t) => {
      const sandbox = makeSandbox(t);
      await sandbox.toastbell(['install']);
      // The notifier starts with no display.
      await sandbox.toastbell(['send', 'Started']);
      const display = await startDisplay(t, sandbox);
      const tmux = ['tmux', '-S', join(sandbox.root, 'tmux'), '-f', '/dev/null'];
      const other = await display.open();
      const agent = await display.open(...(isInTmux ? [...tmux, 'new-session'] : []));
      if (isInTmux) defer(t, () => display.run(...tmux, 'kill-server'));

      agent.ask();
      await waitFor(async () => /quiet.whenLooking/.test((await sandbox.toastbell(['log'])).stdout), 'the hold');
      assert.equal(sandbox.notifications().length, 1);
      display.activate(other.window);
      await waitFor(() => sandbox.notifications().length === 2, 'the notification');
      assert.equal((await sandbox.toastbell(['focus'])).code, 0);
      await waitFor(() => display.active() === agent.window, 'the window');
    });
  }

  test('each display has its own window in front, and any doubt is not in front', async (t) => {
    const [one, two] = [await startDisplay(t, makeSandbox(t)), await startDisplay(t, makeSandbox(t))];
    const [behind, front, elsewhere] = [await one.open(), await one.open(), await two.open()];
    assert.deepEqual(await inFront(behind, front, elsewhere), [false, true, true]);

    const before = Date.now();
    one.run('xdotool', 'key', 'shift');
    const [typedIn, leftAlone] = await observe(front, elsewhere);
    assert.ok(typedIn.inputAt >= before - 5 && leftAlone.inputAt < typedIn.inputAt);

    one.server.kill('SIGSTOP');
    assert.deepEqual(await inFront(front, elsewhere), [undefined, true]);
    one.server.kill('SIGCONT');
    assert.deepEqual(await inFront(await one.open('env', 'WAYLAND_DISPLAY=wayland-0')), [undefined]);
    rmSync(two.env.XAUTHORITY);
    assert.deepEqual(await inFront(elsewhere), [undefined]);
  });
});
