import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { hookCommand } from '../../src/agents/hook-command.ts';
import { makeSandbox, makeWindows, needs, waitFor } from '../rig/index.ts';

test("on Windows every agent's hook toasts and rings its own tab", needs('wine'), async (t) => {
  const windows = await makeWindows(t);
  const lxss = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Lxss\\{1}';
  await windows.run('reg.exe', ['add', lxss, '/v', 'DistributionName', '/d', 'Debian', '/f']);
  assert.match((await windows.toastbell(['install', '--agent', 'all'])).stdout, /WSL has Debian/);
  const terminal = await windows.openTerminal();
  const ids = ['antigravity', 'claude', 'codex', 'copilot', 'qwen', 'opencode'];
  for (const id of ids) {
    const { code, stdout, stderr } = await terminal.toastbell(['test', 'done', '--agent', id]);
    assert.equal(code, 0, `${id}: ${stdout}${stderr}`);
  }
  const titles = windows.toasts().map(({ texts }) => texts[0].split(' ')[3]);
  assert.deepEqual(titles, ['Antigravity', 'Claude', 'Codex', 'Copilot', 'Qwen', 'OpenCode']);
  await waitFor(() => terminal.bells() === ids.length, 'a bell for each');

  const settings = JSON.parse(readFileSync(windows.toHost(`${windows.home}\\.claude\\settings.json`), 'utf8'));
  await windows.toastbell(['uninstall']);
  const [{ command, args }] = settings.hooks.Stop[0].hooks;
  assert.equal(args, undefined, 'some hosts drop them');
  for (const gone of [
    await windows.run('pwsh.exe', ['-NoProfile', '-Command', command], { input: '{}' }),
    await makeSandbox(t).run('/bin/sh', ['-c', command], { input: '{}' }),
  ]) {
    assert.deepEqual([gone.code, gone.stdout + gone.stderr], [0, ''], 'with its script gone, and in a container');
  }
});

test(
  'on Windows another spelling of a folder is the same folder, and two homes share a hook',
  needs('wine'),
  async (t) => {
    const windows = await makeWindows(t);
    const hooks = windows.toHost('C:\\g\\.gemini\\extensions\\toastbell\\hooks\\hooks.json');
    await windows.toastbell(['install'], { env: { GEMINI_CLI_HOME: 'C:\\g' } });
    const installed = readFileSync(hooks, 'utf8');
    const again = await windows.toastbell(['install'], { env: { GEMINI_CLI_HOME: 'c:\\G' } });
    assert.match(again.stdout, /nothing changed/);
    assert.equal(readFileSync(hooks, 'utf8'), installed);

    const theirs = hookCommand({
      agent: 'gemini',
      event: 'AfterAgent',
      form: 'inline',
      homes: ['/home/b/t', 'Z:\\b\\t'],
    });
    writeFileSync(
      hooks,
      JSON.stringify({ hooks: { AfterAgent: [{ hooks: [{ name: 'toastbell', command: theirs }] }] } }),
    );
    await windows.toastbell(['install']);
    const terminal = await windows.openTerminal();
    const { code, stdout, stderr } = await terminal.toastbell(['test', 'done']);
    assert.deepEqual([code, windows.toasts().length], [0, 1], stdout + stderr);
    await windows.toastbell(['uninstall']);
    assert.equal(JSON.parse(readFileSync(hooks, 'utf8')).hooks.AfterAgent[0].hooks[0].command, theirs);
  },
);
