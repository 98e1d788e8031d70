import assert from 'node:assert/strict';
import { linkSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { makeWindows, needs, repoFile, waitFor } from '../rig/index.ts';

test("a session in Codex's daemon gets the terminal that runs Codex in its folder", needs('wine'), async (t) => {
  const windows = await makeWindows(t);
  const { toHost, project, toastbellHome, env } = windows;
  await windows.toastbell(['install', '--agent', 'codex']);
  // Codex does not run under Wine, so Node stands in under its name.
  const codex = `${env.APPDATA}\\codex.exe`;
  linkSync(toHost(`${toastbellHome}\\bin\\node.exe`), toHost(codex));
  const elsewhere = `${project}-other`;
  mkdirSync(toHost(elsewhere));
  async function openCodex(cwd, script) {
    const terminal = await windows.openTerminal();
    writeFileSync(toHost(`${cwd}\\${script}`), 'setInterval(() => {}, 1e9)');
    await terminal.runOnConsole(codex, [script], { cwd });
    return terminal;
  }
  const own = await openCodex(project, 'client');
  await openCodex(project, 'app-server');
  await openCodex(elsewhere, 'client');

  const daemon = await windows.node(`
    const options = { detached: true, stdio: 'ignore' };
    const child = require('child_process').spawn(process.execPath, ['-e', 'setInterval(() => {}, 1e9)'], options);
    return child.unref() ?? child.pid;`);
  const done = JSON.parse(readFileSync(repoFile('test/payloads/codex/done.json'), 'utf8'));
  const input = JSON.stringify({ ...done, cwd: project });
  await windows.run(windows.nodeExe, [`${toastbellHome}\\bin\\hook.cjs`, 'codex', 'Stop'], {
    input,
    env: { TOASTBELL_AGENT_PID: String(daemon) },
  });
  const { launch } = await waitFor(() => windows.toasts()[0], 'the toast');
  const stored = () => JSON.parse(readFileSync(toHost(`${toastbellHome}\\sessions.json`), 'utf8')).sessions;
  const { origin } = await waitFor(() => stored().find((session) => session.origin.pid), 'its terminal');
  assert.deepEqual([origin.shell.pid, origin.daemon], [own.pid, daemon]);
  assert.match(origin.env.WT_SESSION, /^[0-9a-f-]{36}$/);

  await windows.click(launch);
  await waitFor(async () => (await windows.frontWindow()) === own.window, 'its window');
  await windows.kill(origin.pid);
  await own.close();
  await waitFor(() => windows.toastCalls().some(({ verb }) => verb === 'remove'), 'the withdrawal');
});
