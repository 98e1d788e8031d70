import assert from 'node:assert/strict';
import { test } from 'node:test';
import { makeSandbox, needs, startDesktop, waitFor } from '../rig/index.ts';

test(
  'a real notification server shows one notification for a session, with its text intact',
  needs('desktop'),
  async (t) => {
    const sandbox = makeSandbox(t);
    const desktop = await startDesktop(sandbox);
    await sandbox.toastbell(['install']);
    const logged = (count) =>
      waitFor(async () => JSON.parse((await sandbox.toastbell(['log', '--json'])).stdout).length >= count, 'the log');

    await sandbox.hook('AfterAgent', sandbox.payload('after-agent-short'));
    await logged(1);
    const details = { type: 'exec', command: 'echo "<b>장바구니</b>" 🎉 && type C:\\new' };
    await sandbox.hook('Notification', sandbox.payload('notification-exec', { details }));
    await logged(2);
    assert.equal(await desktop.displayed(), 1);
    if (process.env.TEST_SCREENSHOTS) await desktop.screenshot(`${process.env.TEST_SCREENSHOTS}/dunst.png`);
    assert.deepEqual((await desktop.history())[0], [
      'shop · Gemini CLI needs approval',
      'Run: echo "&lt;b&gt;장바구니&lt;/b&gt;" 🎉 &amp;&amp; type C:\\new',
    ]);
  },
);
