import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'node:test';
import { makeWindows, needs } from '../rig/index.ts';

const INSTALLED_APP = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Uninstall\\Toastbell';

test('Installed apps removes toastbell after its package is gone', needs('windows'), async (t) => {
  const windows = await makeWindows(t);
  const before = await windows.registry();
  await windows.toastbell(['install', '--dry-run']);
  assert.deepEqual(await windows.registry(), before);

  await windows.toastbell(['install']);
  const registry = await windows.registry();
  const app = registry['HKCU\\Software\\Classes\\AppUserModelId\\Toastbell.Notifier'];
  assert.equal(app.DisplayName, 'Toastbell');
  assert.ok(existsSync(windows.toHost(app.IconUri)));
  assert.match(app.CustomActivator, /^\{[\dA-F-]{36}\}$/);
  assert.match((await windows.toastbell(['install'])).stdout, /nothing changed/);

  const { words, outcomes } = JSON.parse((await windows.toastbell(['test', 'done', '--json'])).stdout);
  assert.equal(words.title, 'shop · Gemini CLI finished');
  assert.deepEqual(outcomes[0], { channel: 'toast', status: 'ok', detail: 'handed to Windows by the native addon' });
  assert.doesNotMatch((await windows.toastbell(['log'])).stdout, /notifier/);

  rmSync(windows.toHost(windows.packageFolder), { recursive: true });
  const [, program, args] = /^"([^"]+)" (.*)$/.exec(registry[INSTALLED_APP].UninstallString);
  const removed = await windows.run(program, [args], { verbatim: true });
  assert.equal(removed.code, 0, removed.stdout + removed.stderr);
  assert.equal(existsSync(windows.toHost(windows.toastbellHome)), false);
  assert.equal(existsSync(windows.toHost(`${windows.home}\\.gemini`)), false);
  assert.deepEqual(await windows.registry(), before);
});

test('where Script Host is off, a click starts Node itself', needs('wine'), async (t) => {
  const windows = await makeWindows(t);
  const settings = 'HKCU\\Software\\Microsoft\\Windows Script Host\\Settings';
  await windows.run('reg.exe', ['add', settings, '/v', 'Enabled', '/t', 'REG_DWORD', '/d', '0', '/f']);
  await windows.toastbell(['install']);
  const command = (await windows.registry())['HKCU\\Software\\Classes\\toastbell\\shell\\open\\command'][''];
  assert.match(command, /node\.exe" ".*click\.cjs" "%1"$/);
  assert.equal((await windows.click('toastbell://focus/nonsense')).code, 2);
});

test('Terminal 1.26 gets a bell style without its own toast', needs('windows'), async (t) => {
  const windows = await makeWindows(t);
  const scoop = (path) => windows.toHost(`${windows.home}\\scoop\\${path}`);
  const settings = scoop('persist\\windows-terminal\\settings\\settings.json');
  const manifest = scoop('apps\\windows-terminal\\current\\manifest.json');
  for (const file of [settings, manifest]) mkdirSync(dirname(file), { recursive: true });
  writeFileSync(settings, '{}');
  for (const [version, style] of [
    ['1.25.1', 'all'],
    ['1.26.1', ['audible', 'window', 'taskbar']],
  ]) {
    writeFileSync(manifest, JSON.stringify({ version }));
    await windows.toastbell(['install']);
    assert.deepEqual(JSON.parse(readFileSync(settings, 'utf8')).profiles.defaults.bellStyle, style);
  }
});
