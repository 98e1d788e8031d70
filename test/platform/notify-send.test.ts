import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeSandbox, needs, repoFile } from '../rig/index.ts';

test(
  "a server's number for a notification outlasts a killed notifier, but not a restart",
  needs('linux'),
  async (t) => {
    const { run, toastbell, toastbellHome, notifications } = makeSandbox(t);
    await toastbell(['install']);
    const script = `import('./src/platform/linux/notify-send.ts').then((it) => it.notifySend.show({ id: 'a', title: 'b' })).then(() => process.kill(process.pid, 'SIGKILL'))`;
    const replaces = async () => {
      await run(process.execPath, ['--import', 'tsx', '-e', script], { cwd: repoFile() }).catch(() => {});
      return notifications().at(-1).args.join().includes('--replace-id');
    };
    assert.deepEqual([await replaces(), await replaces()], [false, true]);
    const file = join(toastbellHome, 'notifications.json');
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), boot: 'an earlier one' }));
    assert.equal(await replaces(), false);
  },
);

test('the next notifier withdraws what a killed one showed, and only once', needs('linux'), async (t) => {
  const { run, toastbell, calls, fakeProgram } = makeSandbox(t);
  fakeProgram('dbus-send');
  await toastbell(['install']);
  const thenKilled = (call) => {
    const script = `import('./src/platform/linux/notify-send.ts').then((it) => it.notifySend.${call}).then(() => process.kill(process.pid, 'SIGKILL'))`;
    return run(process.execPath, ['--import', 'tsx', '-e', script], { cwd: repoFile() }).catch(() => {});
  };
  for (const call of ["show({ id: 'a', title: 'b' })", "withdraw('a')", "withdraw('a')"]) await thenKilled(call);
  assert.equal(calls('dbus-send').filter((args) => args.join().includes('CloseNotification')).length, 1);
});
