import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { before, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { bash } from '../rig/answering.ts';
import { startWindowsClaude, toastWith } from '../rig/answering-windows.ts';
import { makeWindows, needs, suiteScope, waitFor } from '../rig/index.ts';

describe('the island, with a real mouse and keyboard', needs('wine', 'desktop'), () => {
  const scope = suiteScope();
  let windows, claude, elsewhere, seen;
  const island = async () => (seen = (await windows.windowsOfClass('ToastbellIsland'))[0]);
  const until = (what, isSo) =>
    waitFor(
      async () => isSo(await island()) && seen,
      () => `${what}, but saw ${JSON.stringify(seen)}`,
    );
  const named = (shown, start) => shown.children.find(({ name }) => name.startsWith(start));
  const xdotool = (line) => windows.onDisplay(`xdotool ${line}`);
  const pointAt = ({ x, y }) => xdotool(`mousemove ${x - 1} ${y} mousemove ${x} ${y}`);
  const pointAway = () => pointAt({ x: 790, y: 590 });
  /** Windows sends the keys to the window in front. X has to be told. */
  async function sendKeys(keys) {
    await sleep(700);
    await xdotool('search --name Toastbell: windowfocus --sync');
    await xdotool(`sleep 0.7 key ${keys}`);
  }
  const waitForFront = ({ window }) => waitFor(async () => (await windows.frontWindow()) === window, 'the window');

  async function ask(command) {
    await pointAway();
    await elsewhere.raise();
    await waitForFront(elsewhere);
    const request = claude.ask(bash(command));
    return { ...request, pill: await until('the pill', (one) => one.isVisible && one.name.includes(command)) };
  }

  before(async () => {
    windows = await makeWindows(scope, { island: true });
    // Wine leaves the foreground to a window manager.
    await windows.onDisplay('(trap "" HUP; openbox >/dev/null 2>&1 &)');
    await pointAway();
    claude = await startWindowsClaude(windows);
    // Wine's window for tray icons takes the foreground as it opens.
    await xdotool('search --sync --onlyvisible --name Tray sleep 1');
    elsewhere = await windows.openTerminal();
  });

  test('starts with the first session, and stays out of sight while that works', async () => {
    assert.equal((await until('its window', Boolean)).isVisible, false);
  });

  test('opens under the pointer, and a click answers and leaves the keyboard where it was', async () => {
    const request = await ask('npm test');
    assert.equal(request.pill.name, 'Toastbell: 1 waiting. shop. Run: npm test');
    assert.equal(await windows.frontWindow(), elsewhere.window);
    await pointAt(request.pill);
    await pointAt(named(await until('the list', (one) => named(one, 'Allow')), 'Allow: shop, Run: npm test'));
    await sleep(600);
    await xdotool('click 1');
    assert.deepEqual(await request.decision(), { behavior: 'allow' });
    assert.equal(await windows.frontWindow(), elsewhere.window);
    await pointAway();
    await until('it to hide', (one) => !one.isVisible);
  });

  test('works by keyboard, and Esc gives the keyboard back', async () => {
    const request = await ask('npm publish');
    // At a window's first activation Wine hands it to the window manager, and it may lose the foreground on the way.
    await xdotool('key super+alt+a sleep 1.5');
    if ((await windows.frontWindow()) !== request.pill.window) {
      await elsewhere.raise();
      await xdotool('sleep 0.5 key super+alt+a');
    }
    await waitForFront(request.pill);
    await sendKeys('Tab Tab Return');
    assert.equal((await request.decision()).behavior, 'deny');
    await xdotool('key Escape');
    await waitForFront(elsewhere);
    await pointAway();
    await until('it to hide', (one) => !one.isVisible);
  });

  test("a click on a row raises that session's window", async () => {
    await pointAt((await ask('npm ci')).pill);
    const row = named(await until('the list', (one) => named(one, 'Allow')), 'shop, Claude Code, waiting');
    await pointAt(row);
    await sleep(600);
    await xdotool('click 1');
    await waitForFront(claude.terminal);
    await pointAway();
    await elsewhere.raise();
    claude.answerInTerminal();
    await until('it to hide', (one) => !one.isVisible);
  });

  test('its menu sets the mode, and it stays where it is dragged', async () => {
    await pointAt((await ask('npm ls')).pill);
    await xdotool('click 3');
    await waitFor(async () => (await windows.windowsOfClass('#32768'))[0]?.isVisible, 'the menu');
    await sendKeys('Up Up Right Down Return');
    const config = windows.toHost(`${windows.toastbellHome}\\config.jsonc`);
    await waitFor(() => /"show": "always"/.test(readFileSync(config, 'utf8')), 'the setting');
    await waitForFront(elsewhere);
    await pointAway();
    claude.answerInTerminal();

    await pointAt(
      await until(
        'the pill',
        (one) => one.isVisible && one.name === 'Toastbell: 1 working' && one.children.length === 1,
      ),
    );
    await xdotool('mousedown 1 sleep 0.2 mousemove 410 40 sleep 0.2 mousemove 500 400 sleep 0.2 mouseup 1');
    await pointAway();
    await until('the new place', ({ x, y }) => Math.hypot(x - 500, y - 400) < 2);
  });

  test('killing it loses no toast, and it comes back to its place', async () => {
    const { pid } = await island();
    await windows.kill(pid);
    claude.ask(bash('npm run build'));
    assert.equal((await toastWith(windows, 'Allow')).texts[1], 'Run: npm run build');
    await until('a new island', (one) => one.pid !== pid && one.isVisible && Math.hypot(one.x - 500, one.y - 400) < 2);
    claude.answerInTerminal();
  });

  test('replaces a notifier that is killed, which starts a new island', async () => {
    await until('it to show that nothing waits', (one) => one.name === 'Toastbell: 1 working');
    const [{ pid }, notifier] = [await island(), windows.notifierPid()];
    await windows.kill(notifier);
    await until('a new island', (one) => one.pid !== pid && one.name === 'Toastbell: 1 working');
    assert.notEqual(windows.notifierPid(), notifier);
    await windows.waitForExit(pid);
  });

  test('ends after the last session', async () => {
    const { pid } = await island();
    await claude.hook('SessionEnd');
    await windows.waitForExit(pid);
  });

  test('ends with an uninstall, which leaves no file and no notifier', async () => {
    await startWindowsClaude(windows);
    const { pid } = await until('its window', Boolean);
    await sleep(1000);
    const { stdout } = await windows.toastbell(['log']);
    assert.match(stdout, /Claude Code/);
    assert.doesNotMatch(stdout, /error/);
    assert.equal((await windows.toastbell(['uninstall'])).code, 0);
    assert.ok((await windows.processes()).every((one) => one.pid !== pid));
    for (const name of ['address', 'starting', 'runtime', 'island-place'])
      assert.ok(!existsSync(windows.toHost(`${windows.toastbellHome}\\${name}`)), name);
  });
});
