import assert from 'node:assert/strict';
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeSandbox, needs, repoFile } from '../rig/index.ts';

test("a server's number for a note outlasts the notifier, but not a restart", needs('linux'), async (t) => {
  const { run, toastbell, toastbellHome, notifications } = makeSandbox(t);
  await toastbell(['install']);
  const script = `import('./src/platform/linux/notify-send.ts').then((it) => it.notifySend.show({ id: 'a', title: 'b' }))`;
  const replaces = async () => {
    await run(process.execPath, ['--import', 'tsx', '-e', script], { cwd: repoFile() });
    return notifications().at(-1).args.join().includes('--replace-id');
  };
  assert.deepEqual([await replaces(), await replaces()], [false, true]);
  utimesSync(join(toastbellHome, 'notifications.json'), 1, 1);
  assert.equal(await replaces(), false);
});
