import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { makeWindows, needs, suiteScope, waitFor } from '../rig/index.ts';

describe('a click on a toast', needs('wine'), () => {
  const scope = suiteScope();
  let windows, first, second;
  async function toastFrom(terminal, session_id, options = {}) {
    const shown = windows.toasts().length;
    await terminal.hook('Notification', windows.payload('notification-exec', { session_id }), options);
    return waitFor(() => windows.toasts()[shown], 'the toast');
  }
  const waitForFront = (terminal) =>
    waitFor(async () => (await windows.frontWindow()) === terminal.window, 'the window');
  const log = async () => JSON.parse((await windows.toastbell(['log', '--json'])).stdout);

  before(async () => {
    windows = await makeWindows(scope);
    await windows.toastbell(['install']);
    [first, second] = [await windows.openTerminal(), await windows.openTerminal()];
  });

  test("raises the older toast's own window, also after the notifier has exited", async () => {
    const older = await toastFrom(first, 'one');
    await toastFrom(second, 'two');
    assert.match(older.launch, /^toastbell:\/\/focus\/[0-9a-f]{16}$/);
    await windows.kill(windows.notifierPid());
    await first.minimise();
    await windows.click(`${older.launch}/`);
    await waitForFront(first);
  });

  test('goes to an editor that inherited WT_SESSION, whose silent bell gives way to the chime', async () => {
    const editor = await windows.openTerminal({ className: 'Chrome_WidgetWin_1', title: 'a.ts - shop - Code' });
    const toast = await toastFrom(editor, 'editor', { env: { WT_SESSION: '1', TERM_PROGRAM: 'vscode' } });
    const outcomes = await waitFor(
      async () => (await log()).findLast((entry) => entry.outcomes?.length === 3).outcomes,
      'the log',
    );
    assert.deepEqual(
      outcomes.map(({ channel }) => channel),
      ['toast', 'bell', 'sound'],
    );
    await second.raise();
    await windows.click(toast.launch);
    await waitForFront(editor);
  });

  test('any other address is refused', async () => {
    const { launch } = await toastFrom(first, 'three');
    await second.raise();
    for (const uri of [`${launch}/x`, `${launch}" "more`, `${launch}&calc`, 'toastbell://focus/', 'toastbell:run']) {
      assert.equal((await windows.click(uri)).code, 2, uri);
    }
    assert.equal(await windows.frontWindow(), second.window);
  });
});
