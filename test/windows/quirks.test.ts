// What Windows and Windows PowerShell do, and PowerShell 7 or another system does not.
import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { before, describe, test } from 'node:test';
import { makeWindows, needs, suiteScope, waitFor } from '../rig/index.ts';

describe('on Windows', needs('wine'), () => {
  const scope = suiteScope();
  let windows;
  const log = async () => (await windows.toastbell(['log'])).stdout;

  before(async () => {
    windows = await makeWindows(scope);
    await windows.toastbell(['install']);
  });

  /** As an agent whose hook has run in Windows PowerShell, with the user at the keyboard. */
  async function ask(project, titleAfter) {
    const terminal = await windows.openTerminal({ title: 'Windows PowerShell' });
    await terminal.setTitle('Windows PowerShell');
    const payload = windows.payload('notification-exec', { session_id: project, cwd: `C:\\work\\${project}` });
    const hook = [`${windows.toastbellHome}\\bin\\hook.cjs`, 'gemini', 'Notification'];
    await terminal.node(`
      const [hook, input, title] = ${JSON.stringify([hook, JSON.stringify(payload), titleAfter])};
      const user32 = koffi.load('user32.dll');
      const setWindowText = user32.func('int SetWindowTextW(intptr_t window, str16 text)');
      user32.func('void keybd_event(int, int, int, int)')(0x10, 0, 2, 0);
      const env = { ...process.env, TOASTBELL_AGENT_PID: ${terminal.pid} };
      require('child_process').spawnSync(process.execPath, hook, { input, env });
      await new Promise((resolve) => setTimeout(resolve, 100));
      if (title) setWindowText(${terminal.window}, (process.title = title));`);
    return waitFor(async () => new RegExp(`${project} · Gemini CLI · approval.*`).exec(await log())[0], 'the log');
  }

  test('the title that Windows PowerShell leaves does not hide that the user is looking', async () => {
    assert.doesNotMatch(await ask('plain'), /held/);
    assert.match(await ask('titled', '✋  Action Required (titled)'), /held by quiet\.whenLooking/);
    assert.equal(windows.toasts().length, 1);
  });

  test('a session is stored while another program has the file open', async () => {
    const file = JSON.stringify(`${windows.toastbellHome}\\sessions.json`);
    const terminal = await windows.openTerminal();
    const ready = `${windows.env.TEMP}\\is-open`;
    const holding = terminal.node(`
      const fs = require('fs');
      fs.openSync(${file}, 'a');
      fs.writeFileSync(${JSON.stringify(ready)}, '');
      // The file is written in place meanwhile, so a second reading could find it empty.
      let text = '';
      for (let tries = 0; tries < 300 && !text.includes('while-open'); tries++) {
        await new Promise((resolve) => setTimeout(resolve, 200));
        text = fs.readFileSync(${file}, 'utf8');
      }
      return text;`);
    await waitFor(() => existsSync(windows.toHost(ready)), 'the file to be open');
    await windows.hook('Notification', windows.payload('notification-exec', { session_id: 'while-open' }));
    assert.match(await holding, /while-open/);
  });

  test('the running copy removes itself, also where the temporary folder is on another drive', async (t) => {
    const otherDrive = mkdtempSync('/dev/shm/drive-');
    t.after(() => rmSync(otherDrive, { recursive: true }));
    const bin = `${windows.toastbellHome}\\bin`;
    const env = { TEMP: windows.toWindows(otherDrive), TMP: windows.toWindows(otherDrive) };
    const { code, stdout, stderr } = await windows.run(`${bin}\\node.exe`, [`${bin}\\toastbell.cjs`, 'uninstall'], {
      env,
    });
    assert.equal(code, 0, stdout + stderr);
    const left = () =>
      readdirSync(windows.toHost(windows.env.LOCALAPPDATA)).filter((name) => name.startsWith('toastbell'));
    await waitFor(() => left().length === 0, 'the moved files to be deleted');
  });
});

test('the chime stands in for a system sound that Windows does not have', needs('wine'), async (t) => {
  const windows = await makeWindows(t);
  await windows.run('reg.exe', ['add', 'HKCU\\AppEvents\\Schemes\\Apps\\.Default\\MailBeep', '/f']);
  await windows.toastbell(['install']);
  for (const [sound, detail] of [
    ['system:MailBeep', 'played system:MailBeep'],
    ['system:MailBep', 'played chime, as system:MailBep cannot be played'],
  ]) {
    const { code } = await windows.toastbell(['config', 'set', 'sound.done', sound]);
    assert.equal(code, sound === 'system:MailBeep' ? 0 : 2);
    writeFileSync(windows.toHost(`${windows.toastbellHome}\\config.jsonc`), JSON.stringify({ 'sound.done': sound }));
    const { outcomes } = JSON.parse((await windows.toastbell(['send', 'Built', '--json'])).stdout);
    assert.equal(outcomes.at(-1).detail, detail);
  }
});
