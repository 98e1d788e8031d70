import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { before, describe, test } from 'node:test';
import { makeWindows, needs, suiteScope, waitFor } from '../rig/index.ts';

const assertSilent = ({ code, stdout, stderr }) =>
  assert.deepEqual({ code, stdout, stderr }, { code: 0, stdout: '', stderr: '' });

describe('the hook on Windows', needs('wine'), () => {
  const scope = suiteScope();
  let windows;
  const request = (command, extra = {}) =>
    windows.payload('notification-exec', { session_id: command, details: { type: 'exec', command }, ...extra });
  const toastsOf = (command) => windows.toasts().filter(({ texts }) => texts[1] === `Run: ${command}`);
  async function expectToast(command, options = {}, host = windows) {
    assertSilent(await host.hook('Notification', request(command), options));
    await waitFor(() => toastsOf(command).length === 1, `the toast for "${command}"`);
  }
  const reg = (...args) => windows.run('reg.exe', [...args, '/f']);

  before(async () => {
    windows = await makeWindows(scope);
    await windows.toastbell(['install']);
  });

  // More PowerShells than this would starve a small machine. The Linux suite starts twenty hooks.
  test('six at once start one notifier, which holds none of their pipes, and lose no event', async () => {
    const commands = Array.from({ length: 6 }, (_, index) => `job ${index}`);
    await Promise.all(commands.map((command) => expectToast(command)));
    const others = async () =>
      (await windows.processes()).filter(({ name, pid }) => name === 'node.exe' && pid !== windows.pid);
    await waitFor(async () => (await others()).length === 1, 'one notifier');
    assert.deepEqual(
      commands.map((command) => toastsOf(command).length),
      commands.map(() => 1),
    );
  });

  test('the script alone carries any text, and rings the terminal once', async () => {
    const terminal = await windows.openTerminal();
    const entry = windows.toHost(`${windows.toastbellHome}\\bin\\hook.cjs`);
    const saved = readFileSync(entry);
    rmSync(entry);
    await expectToast('echo "장바구니 🛒 <a> & $x"', {}, terminal).finally(() => writeFileSync(entry, saved));
    await waitFor(() => terminal.bells() === 1, 'the bell');
    await terminal.close();
  });

  test('empty and binary input give no toast', async () => {
    const shown = windows.toasts().length;
    assertSilent(await windows.hook('Notification', ''));
    assertSilent(await windows.hook('Notification', Buffer.from([0, 255, 254, 7, 128])));
    await expectToast('after nonsense');
    assert.equal(windows.toasts().length, shown + 1);
  });

  test('1 MB of input, and a stdin that never closes', async () => {
    // Far more than a pipe holds, but little enough to pass within the hook's time limit on a slow machine.
    assertSilent(await windows.hook('Notification', request('large', { padding: 'x'.repeat(1 << 20) })));
    await waitFor(() => toastsOf('large').length === 1, 'the toast');
    await expectToast('held open', { holdStdin: true });
  });

  test('a dead notifier is replaced', async () => {
    await windows.kill(windows.notifierPid());
    await expectToast('after a crash');
  });

  test('a stand-in for a dead notifier gets nothing of the event', async () => {
    await windows.kill(windows.notifierPid());
    const [pipe] = readFileSync(windows.toHost(`${windows.toastbellHome}\\address`), 'utf8').split('\n');
    const ready = `${windows.env.TEMP}\\listening`;
    const overheard = windows.node(`return new Promise((resolve) => {
      let heard = '';
      const server = require('net').createServer((socket) => {
        socket.on('data', (data) => { heard += data; socket.write('HTTP/1.1 100 Continue\\r\\n\\r\\n'); });
        socket.on('error', () => {}).on('close', () => server.close(() => resolve(heard)));
      }).listen(${JSON.stringify(pipe)}, () => require('fs').writeFileSync(${JSON.stringify(ready)}, '1'));
    })`);
    await waitFor(() => readFileSync(windows.toHost(ready)), 'the stand-in');
    await expectToast('private');
    assert.match(await overheard, /^PUT \/hook\/gemini\/Notification/);
    assert.doesNotMatch(await overheard, /private/);
  });

  test('under a Restricted policy, and AllSigned by group policy', async () => {
    await expectToast('restricted', { env: { PSExecutionPolicyPreference: 'Restricted' } });
    const policy = 'HKLM\\Software\\Policies\\Microsoft\\PowerShellCore';
    await reg('add', policy, '/v', 'EnableScripts', '/t', 'REG_DWORD', '/d', '1');
    await reg('add', policy, '/v', 'ExecutionPolicy', '/d', 'AllSigned');
    await expectToast('all signed').finally(() => reg('delete', policy));
  });

  test('in Constrained Language Mode', async () => {
    const lockdown = [
      'HKLM\\System\\CurrentControlSet\\Control\\Session Manager\\Environment',
      '/v',
      '__PSLockdownPolicy',
    ];
    await reg('add', ...lockdown, '/d', '4');
    await expectToast('constrained 한글').finally(() => reg('delete', ...lockdown));
  });

  for (const form of ['separate', 'node']) {
    test(`--hook ${form}, with and without a notifier`, async () => {
      await windows.toastbell(['install', '--hook', form]);
      await expectToast(`${form} warm 한글`);
      await windows.kill(windows.notifierPid());
      await expectToast(`${form} cold 한글`);
    });
  }

  test("with toastbell's files gone", async () => {
    for (const form of ['inline', 'separate', 'node']) {
      await windows.toastbell(['install', '--hook', form]);
      rmSync(windows.toHost(`${windows.toastbellHome}\\bin\\hook.ps1`));
      rmSync(windows.toHost(`${windows.toastbellHome}\\bin\\hook.cjs`));
      assertSilent(await windows.hook('AfterAgent', windows.payload('after-agent-short')));
    }
    rmSync(windows.toHost(windows.toastbellHome), { recursive: true });
    assertSilent(await windows.hook('AfterAgent', windows.payload('after-agent-short')));
  });
});
