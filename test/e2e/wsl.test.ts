import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { bash, startStandInClaude } from '../rig/answering.ts';
import { showingToasts, toastWith, uriOf } from '../rig/answering-windows.ts';
import { makeSandbox, makeWindows, needs, waitFor } from '../rig/index.ts';
import { startPushServer } from '../rig/push-server.ts';
import { startTmux } from '../rig/tmux.ts';
import { joinAsWsl } from '../rig/wsl.ts';

function terminalSettings(localAppData) {
  const file = join(localAppData, 'Packages/Microsoft.WindowsTerminal_8wekyb3d8bbwe/LocalState/settings.json');
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, '{}');
  return () => JSON.parse(readFileSync(file, 'utf8')).profiles?.defaults;
}

test('an agent in WSL gets a native toast, its own tab rung, and the click', needs('wine', 'curl'), async (t) => {
  const [sandbox, windows] = [makeSandbox(t), await makeWindows(t)];
  const [tab, other] = [await windows.openTerminal(), await windows.openTerminal()];
  const bell = terminalSettings(windows.toHost(windows.env.LOCALAPPDATA));
  const interop = await joinAsWsl(sandbox, windows, tab);

  const installed = await sandbox.toastbell(['install']);
  assert.equal(installed.code, 0, installed.stdout);
  assert.deepEqual(bell(), { bellStyle: 'all', bellSound: `${windows.toastbellHome}\\assets\\chime.wav` });
  assert.match((await sandbox.toastbell(['install'])).stdout, /nothing changed/);
  assert.match((await sandbox.toastbell(['doctor', '--quick'])).stdout, /WSL hands its events/);

  const agent = (await startTmux(t, sandbox.env)).open(`
    echo '${JSON.stringify(sandbox.payload('notification-exec', { cwd: '/home/dev/가게' }))}' |
    TMUX= sh ${sandbox.toastbellHome}/bin/hook.sh gemini Notification $$; read answer`);
  const toast = await waitFor(() => windows.toasts()[0], 'the toast');
  assert.deepEqual(toast.texts, ['가게 @ Debian · Gemini CLI needs approval', 'Run: touch a.txt']);
  await waitFor(() => tab.bells() === 1, 'the bell');
  await waitFor(async () => /waiting.*가게/.test((await sandbox.toastbell(['sessions'])).stdout), 'the board');
  await other.raise();
  await windows.click(toast.launch);
  await waitFor(async () => (await windows.frontWindow()) === tab.window, 'the window');

  agent.press('Enter');
  await waitFor(() => windows.toastCalls().at(-1).verb === 'remove', 'the withdrawal, as the agent has exited');
  assert.deepEqual([sandbox.notifications(), other.bells()], [[], 0]);

  await t.test('a request is answered from Windows, also after a cut', async () => {
    const claude = await startStandInClaude(sandbox);
    const request = claude.ask(bash('npm test'));
    const first = await toastWith(windows, 'Allow');
    assert.deepEqual(first.texts, ['shop @ Debian · Claude Code needs approval', 'Run: npm test']);
    await waitFor(() => tab.bells() === 2, 'the bell');
    interop.cut();
    await waitFor(() => showingToasts(windows).length === 0, 'the toast to go');
    await interop.mend();
    const again = await toastWith(windows, 'Allow');
    assert.deepEqual([again.texts, again.silent], [first.texts, true]);
    await windows.click(uriOf(again, 'Allow'));
    assert.deepEqual(await request.decision(), { behavior: 'allow' });
    await waitFor(() => showingToasts(windows).length === 0, 'the withdrawal');
    // During the cut this side has shown it too, in silence.
    await waitFor(() => sandbox.server.showing().length === 0, "this side's withdrawal");
    assert.equal(tab.bells(), 2);
  });

  assert.equal((await sandbox.toastbell(['send', 'Built'])).code, 0);
  assert.match(windows.toasts().at(-1).texts.join(), /Built/);

  const phone = await startPushServer(t);
  await sandbox.toastbell(['config', 'set', 'push.webhook.url', `${phone.origin}/hook/wsl`]);
  const tried = await sandbox.toastbell(['test']);
  assert.equal(tried.code, 0, tried.stdout);
  assert.match(tried.stdout, /toast/i);
  assert.equal(phone.arrived.length, 1, '`test` tries the destinations that `config` keeps on the Windows side');
  const doctor = await sandbox.toastbell(['doctor']);
  assert.equal(doctor.code, 0, doctor.stdout);

  // WSL still has a session, and so tries to link again. An uninstall that fails leaves the rest of the files.
  rmSync(windows.toHost(`${windows.toastbellHome}\\bin\\hook.cjs`));
  const notifier = windows.notifierPid();
  await windows.kill(notifier);
  await waitFor(async () => /has been uninstalled/.test((await sandbox.toastbell(['log'])).stdout), 'the refusal');
  assert.equal(windows.notifierPid(), notifier);
});

test(
  'with interop off, the bell is set up and rings alone, and the doctor says why',
  needs('tmux', 'curl'),
  async (t) => {
    const sandbox = makeSandbox(t);
    const localAppData = join(sandbox.root, 'mnt/c/Users/dev/AppData/Local');
    const bell = terminalSettings(localAppData);
    sandbox.fakeProgram('cmd.exe', 'exit 126');
    Object.assign(sandbox.env, {
      WSL_DISTRO_NAME: 'Debian',
      PATH: `${sandbox.env.PATH}:${localAppData}/Microsoft/WindowsApps`,
    });

    await sandbox.toastbell(['install']);
    assert.deepEqual(bell(), { bellStyle: 'all' });
    assert.match((await sandbox.toastbell(['doctor', '--quick'])).stdout, /WSL cannot start Windows programs/);
    const pane = (await startTmux(t, sandbox.env)).open(`node ${sandbox.toastbellHome}/bin/toastbell.cjs test; cat`);
    await pane.waitForScreen('bell: no terminal is attached to its tmux session');

    // A link from the time when interop was on.
    sandbox.fakeProgram('node.exe', 'exit 126');
    const link = { node: join(sandbox.bin, 'node.exe'), bin: 'C:\\toastbell\\bin' };
    writeFileSync(join(sandbox.toastbellHome, 'windows-link.json'), JSON.stringify(link));
    assert.equal((await sandbox.toastbell(['sessions'])).code, 0);
    await sandbox.toastbell(['uninstall']);
    assert.equal(bell(), undefined);
  },
);
