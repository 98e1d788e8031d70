import assert from 'node:assert/strict';
import { test } from 'node:test';
import { makeWindows, needs, repoFile, waitFor } from '../rig/index.ts';
import { bothShells } from '../rig/windows.ts';
import { followTwoSessions, webhookAt } from './two-sessions.ts';

const removals = (windows) => windows.toastCalls().filter(({ verb }) => verb === 'remove');

for (const [name, options] of bothShells) {
  test(`with ${name}, toasts and the board follow two real Gemini sessions`, needs('wine', 'gemini'), async (t) => {
    const windows = await makeWindows(t, options);
    const file = `${windows.env.TEMP}\\pushes`;
    const server = await windows.openTerminal();
    await server.runOnConsole(windows.nodeExe, [windows.toWindows(repoFile('test/rig/guest/webhook.cjs')), file], {});
    await followTwoSessions(windows, 'C:\\work\\blog', 'mkdir a; Start-Sleep 100', {
      ...(await webhookAt(windows.toHost(file))),
      titles: () => windows.toasts().map(({ texts }) => texts[0]),
      withdrawn: () => removals(windows).length,
    });
  });
}

test('of two windows, only the one behind gives a toast, until the user leaves the other', needs('wine'), async (t) => {
  const windows = await makeWindows(t);
  await windows.toastbell(['install']);
  async function open(project) {
    const title = `✋  Action Required (${project})`;
    const terminal = await windows.openTerminal({ title });
    // An elevated PowerShell, as every one is under Wine, would put "Administrator: " before the title.
    const [command, cwd] = [`${windows.toastbellHome}\\bin\\hook.cjs`, `C:\\work\\${project}`];
    const input = JSON.stringify(windows.payload('notification-exec', { session_id: project, cwd }));
    await terminal.setTitle(title.padEnd(80));
    return { ...terminal, ask: () => terminal.run(windows.nodeExe, [command, 'gemini', 'Notification'], { input }) };
  }
  const [behind, front] = [await open('behind'), await open('front')];
  const titles = () => windows.toasts().map(({ texts }) => texts[0].split(' ')[0]);
  await front.node(`koffi.load('user32.dll').func('void keybd_event(int, int, int, int)')(0x10, 0, 2, 0)`);
  await front.ask();
  await behind.ask();
  await waitFor(() => titles().length > 0, 'a toast');
  assert.match((await windows.toastbell(['log'])).stdout, /front · Gemini CLI · approval: held by quiet\.whenLooking/);
  assert.deepEqual(titles(), ['behind']);

  await behind.raise();
  await waitFor(() => titles().includes('front'), 'the held toast');
  await front.close();
  await waitFor(() => removals(windows).length === 1, "the closed terminal's toast to be withdrawn");
  assert.equal(removals(windows)[0].tag, windows.toasts()[1].tag);
});

test('on a call there is no sound, and the request is left out', needs('wine'), async (t) => {
  const windows = await makeWindows(t);
  await windows.toastbell(['install']);
  const key =
    'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\CapabilityAccessManager\\ConsentStore\\microphone\\Calls';
  const started = `0x${((BigInt(Date.now()) + 11_644_473_600_000n) * 10_000n).toString(16)}`;
  for (const [name, value] of [
    ['LastUsedTimeStart', started],
    ['LastUsedTimeStop', '0'],
  ]) {
    await windows.run('reg.exe', ['add', key, '/v', name, '/t', 'REG_QWORD', '/d', value, '/f']);
  }
  const terminal = await windows.openTerminal();
  await terminal.hook('Notification', windows.payload('notification-exec'));
  await waitFor(async () => (await windows.toastbell(['log'])).stdout.includes('microphone is in use'), 'the log');
  const [{ texts, silent, actions }] = windows.toasts();
  assert.deepEqual([texts[1], silent, terminal.bells()], ['Waiting for you in the terminal.', true, 0]);
  assert.match(`${actions[0].content} ${actions[0].arguments}`, /^Snooze 30 min toastbell:\/\/snooze\/\w{16}$/);
});
