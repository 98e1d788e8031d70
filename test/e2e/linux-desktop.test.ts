import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeSandbox, needs, startDesktop, waitFor } from '../rig/index.ts';
import { repoFile, rigFile } from '../rig/paths.ts';

/** By then the notifier has also stored the server's number for each. */
const loggedAsShown = ({ toastbell }, count) =>
  waitFor(
    async () => (await toastbell(['log', '--json'])).stdout.split('shown by the notification server').length > count,
    'the log',
  );

test(
  'a real notification server shows one notification for a session, with its text intact',
  needs('desktop'),
  async (t) => {
    const sandbox = makeSandbox(t);
    const desktop = await startDesktop(sandbox);
    await sandbox.toastbell(['install']);

    await sandbox.hook('AfterAgent', sandbox.payload('after-agent-short'));
    await loggedAsShown(sandbox, 1);
    const details = { type: 'exec', command: 'echo "<b>장바구니</b>" 🎉 && type C:\\new' };
    await sandbox.hook('Notification', sandbox.payload('notification-exec', { details }));
    await loggedAsShown(sandbox, 2);
    assert.equal(await desktop.displayed(), 1);
    if (process.env.TEST_SCREENSHOTS) await desktop.screenshot(`${process.env.TEST_SCREENSHOTS}/dunst.png`);
    assert.deepEqual((await desktop.history())[0], [
      'shop · Gemini CLI needs approval',
      'Run: echo "&lt;b&gt;장바구니&lt;/b&gt;" 🎉 &amp;&amp; type C:\\new',
    ]);
  },
);

const screenshot = (desktop, name) =>
  process.env.TEST_SCREENSHOTS && desktop.screenshot(`${process.env.TEST_SCREENSHOTS}/${name}.png`);

test(
  'a request outlasts a result and its notifier, and a click raises its xterm',
  needs('desktop', 'xterm'),
  async (t) => {
    const sandbox = makeSandbox(t);
    const desktop = await startDesktop(sandbox);
    const xdotool = async (...args) => (await sandbox.run('xdotool', args)).stdout.trim();
    const isInFront = async (title) => (await xdotool('getactivewindow', 'getwindowname')) === title;
    // A window manager that is just starting can overlook a new window.
    const bringUp = (title) =>
      waitFor(
        async () => (await xdotool('search', '--name', `^${title}$`, 'windowmap', 'windowactivate'), isInFront(title)),
        `the xterm "${title}"`,
      );
    await sandbox.toastbell(['install']);
    desktop.start('openbox');
    await waitFor(() => xdotool('get_num_desktops'), 'the window manager');

    const event = JSON.stringify(sandbox.payload('notification-exec'));
    const hook = `sh ${sandbox.toastbellHome}/bin/hook.sh gemini Notification $$ 2>/dev/null`;
    const agent = `echo Allow touch a.txt?; until [ -e ${sandbox.root}/go ]; do sleep 0.1; done; echo '${event}' | ${hook}; cat`;
    desktop.start('xterm', '-T', 'agent', '-geometry', '50x14+10+110', '-e', 'sh', '-c', agent);
    await bringUp('agent');
    desktop.start('xterm', '-T', 'editor', '-geometry', '50x14+80+140', '-e', 'cat');
    await bringUp('editor');
    writeFileSync(join(sandbox.root, 'go'), '');
    await waitFor(async () => (await desktop.displayed()) === 1, 'the request');
    await loggedAsShown(sandbox, 1);

    await sandbox.endNotifier();
    await sandbox.toastbell(['send', 'Built', 'This one expires.']);
    await waitFor(async () => (await desktop.displayed()) === 2, 'the result');
    await screenshot(desktop, 'both');
    await waitFor(async () => (await desktop.displayed()) === 1, 'its expiry', { timeout: 60_000, interval: 500 });
    await screenshot(desktop, 'request-stays');

    await xdotool('mousemove', '500', '70', 'click', '2');
    await waitFor(() => isInFront('agent'), "the agent's xterm");
    await waitFor(async () => (await desktop.displayed()) === 0, 'the request to go');
    await screenshot(desktop, 'clicked');
  },
);

test('two desktops each show their own session, and Snooze works from the menu', needs('desktop'), async (t) => {
  const sandbox = makeSandbox(t);
  mkdirSync(join(sandbox.home, '.config/dunst'), { recursive: true });
  writeFileSync(join(sandbox.home, '.config/dunst/dunstrc'), '[global]\ndmenu = /bin/grep Snooze\n');
  await sandbox.toastbell(['install']);
  const desktops = {};
  for (const name of ['shop', 'blog']) {
    desktops[name] = await startDesktop(sandbox, `unix:path=${sandbox.root}/${name}.bus`);
    await sandbox.hook('Notification', sandbox.payload('notification-exec', { session_id: name, cwd: `/${name}` }));
    await waitFor(async () => (await desktops[name].displayed()) === 1, `the request of ${name}`);
    await screenshot(desktops[name], name);
  }
  await desktops.blog.dunstctl('context');
  await waitFor(async () => /blog.*snoozed for 30 min/.test((await sandbox.toastbell(['log'])).stdout), 'the snooze');
  for (const name of ['shop', 'blog']) {
    assert.deepEqual(await desktops[name].history(), [[`${name} · Gemini CLI needs approval`, 'Run: touch a.txt']]);
  }
});

for (const [name, node, ...more] of [
  ['this Node', process.execPath],
  ['Node 22', rigFile('node22/bin/node'), 'node22'],
]) {
  test(`a bus at an abstract address, with ${name}`, needs('desktop', ...more), async (t) => {
    const sandbox = makeSandbox(t);
    const desktop = await startDesktop(sandbox, `unix:abstract=${sandbox.root}/bus`);
    const { code, stdout } = await sandbox.run(node, [repoFile('dist/cli.cjs'), 'send', 'Built']);
    assert.deepEqual([code, stdout, await desktop.displayed()], [0, '', 1]);
  });
}
