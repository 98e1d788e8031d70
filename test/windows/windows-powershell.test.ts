// A machine with only Windows PowerShell, and a Terminal that updates itself.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { before, describe, test } from 'node:test';
import { makeWindows, needs, suiteScope, waitFor } from '../rig/index.ts';

describe('with only Windows PowerShell', needs('wine'), () => {
  const scope = suiteScope();
  let windows;
  const log = async () => (await windows.toastbell(['log'])).stdout;
  const scoop = (path) => windows.toHost(`${windows.home}\\scoop\\${path}`);
  const settings = () => scoop('persist\\windows-terminal\\settings\\settings.json');
  const manifest = () => scoop('apps\\windows-terminal\\current\\manifest.json');

  before(async () => {
    windows = await makeWindows(scope, { hasPwsh: false });
    for (const file of [settings(), manifest()]) mkdirSync(dirname(file), { recursive: true });
    writeFileSync(settings(), '{}');
    writeFileSync(manifest(), '{"version": "1.25.1"}');
    await windows.toastbell(['install']);
  });

  /** A terminal that is read key by key, as under an agent's prompt. */
  async function openPrompt() {
    const terminal = await windows.openTerminal();
    const script = "process.stdin.setRawMode(true); process.title = 'raw'; setInterval(() => {}, 1000)";
    await terminal.runOnConsole(windows.nodeExe, ['-e', script], {});
    await waitFor(async () => (await terminal.title()) === 'raw', 'raw mode');
    return terminal;
  }
  const ask = (terminal, project) =>
    terminal.hook('Notification', windows.payload('notification-exec', { session_id: project, cwd: `C:\\${project}` }));
  const logOf = (project) =>
    waitFor(async () => new RegExp(`${project} · Gemini CLI · approval.*(\\n .*)*`).exec(await log())[0], 'the log');

  test("the rig's powershell.exe takes the title, and loses quotes and empty arguments", async () => {
    const command = `node -p 'JSON.stringify(process.argv.slice(1))' 'a"b"c' '' d; exit 7`;
    const { code, stdout } = await windows.run(windows.powershell, ['-NoProfile', '-Command', command]);
    assert.deepEqual([code, stdout.trim()], [7, '["abc","d"]']);
    assert.match(await windows.title(), /Windows PowerShell$/);
  });

  test('a request is held while the user looks, though Gemini sets no new title', async () => {
    const terminal = await openPrompt();
    await terminal.showTab();
    await terminal.touchKeyboard();
    await ask(terminal, 'watched');
    assert.match(await logOf('watched'), /held by quiet\.whenLooking/);
    assert.equal(await terminal.title(), 'Gemini CLI (watched)');
    await terminal.close();
  });

  test('an interactive Gemini is left to ring by itself, and a headless one is neither that nor retitled', async () => {
    const file = windows.toHost(`${windows.home}\\.gemini\\settings.json`);
    writeFileSync(file, JSON.stringify({ general: { enableNotifications: true } }));
    await ask(await openPrompt(), 'interactive');
    assert.match(await logOf('interactive'), /rings it itself/);

    const piped = await windows.openTerminal();
    await ask(piped, 'piped');
    assert.match(await logOf('piped'), /rang in the terminal/);
    assert.match(await piped.title(), /Windows PowerShell$/);

    const terminal = await openPrompt();
    const agent = await terminal.runOnConsole(
      windows.nodeExe,
      ['-e', 'setInterval(() => {}, 1000)', '--', '-p', 'hi'],
      {},
    );
    const input = JSON.stringify(windows.payload('notification-exec', { session_id: 'flag', cwd: 'C:\\flag' }));
    await terminal.setTitle('Windows PowerShell');
    const hook = [`${windows.toastbellHome}\\bin\\hook.cjs`, 'gemini', 'Notification'];
    await terminal.run(windows.nodeExe, hook, { input, env: { TOASTBELL_AGENT_PID: String(agent) } });
    assert.match(await logOf('flag'), /rang in the terminal/);
    assert.equal(await terminal.title(), 'Windows PowerShell');
    writeFileSync(file, '{}');
  });

  test('after Terminal updates to 1.26, "all" is gone before the first bell, and uninstall still undoes it', async () => {
    const style = () => JSON.parse(readFileSync(settings(), 'utf8')).profiles.defaults.bellStyle;
    assert.equal(style(), 'all');
    writeFileSync(manifest(), '{"version": "1.26.0"}');
    const terminal = await windows.openTerminal();
    const asked = ask(terminal, 'updated');
    await waitFor(() => terminal.bells() === 1, 'the bell');
    assert.deepEqual(style(), ['audible', 'window', 'taskbar']);
    await asked;
    await windows.toastbell(['uninstall']);
    assert.equal(readFileSync(settings(), 'utf8'), '{}');
  });
});
