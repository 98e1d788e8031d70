import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { makeWindows, needs, waitFor } from '../rig/index.ts';

test("on Windows every agent's hook toasts and rings its own tab", needs('wine'), async (t) => {
  const windows = await makeWindows(t);
  const lxss = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Lxss\\{1}';
  await windows.run('reg.exe', ['add', lxss, '/v', 'DistributionName', '/d', 'Debian', '/f']);
  assert.match((await windows.toastbell(['install', '--agent', 'all'])).stdout, /WSL has Debian/);
  const terminal = await windows.openTerminal();
  const ids = ['antigravity', 'claude', 'codex', 'copilot', 'qwen'];
  for (const id of ids) {
    const { code, stdout, stderr } = await terminal.toastbell(['test', 'done', '--agent', id]);
    assert.equal(code, 0, `${id}: ${stdout}${stderr}`);
  }
  const titles = windows.toasts().map(({ texts }) => texts[0].split(' ')[2]);
  assert.deepEqual(titles, ['Antigravity', 'Claude', 'Codex', 'Copilot', 'Qwen']);
  await waitFor(() => terminal.bells() === ids.length, 'a bell for each');

  const settings = JSON.parse(readFileSync(windows.toHost(`${windows.home}\\.claude\\settings.json`), 'utf8'));
  await windows.toastbell(['uninstall']);
  const { code, stdout, stderr } = await windows.run(windows.nodeExe, settings.hooks.Stop[0].hooks[0].args, {
    input: '{}',
  });
  assert.deepEqual([code, stdout + stderr], [0, ''], 'with its script gone');
});
