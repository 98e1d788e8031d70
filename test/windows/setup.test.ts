import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'node:test';
import { makeWindows, needs, repoFile, snapshot, waitFor } from '../rig/index.ts';
import { loadShortcut, parseShortcut } from '../installer/shortcuts.ts';

const INSTALLED_APP = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Uninstall\\Toastbell';
const EXPLORER = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Explorer';

const shortcutFile = (windows) => `${windows.env.APPDATA}\\Microsoft\\Windows\\Start Menu\\Programs\\Toastbell.lnk`;
const moduleFolder = (documents, shell) => `${documents}\\${shell}\\Modules\\Toastbell`;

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
  assert.equal(words.title, 'Test: shop · Gemini CLI finished');
  assert.deepEqual(outcomes[0], { channel: 'toast', status: 'ok', detail: 'handed to Windows by the native addon' });
  const { stdout: log } = await windows.toastbell(['log']);
  assert.match(log, /handed to Windows/);
  assert.doesNotMatch(log, /notifier/);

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

  const { program } = parseShortcut(readFileSync(windows.toHost(shortcutFile(windows))));
  assert.equal(program, `${windows.toastbellHome}\\bin\\node.exe`);
  const { args } = await loadShortcut(windows, shortcutFile(windows));
  assert.equal(args, `"${windows.toastbellHome}\\bin\\toastbell.cjs" settings`);
});

test('the Start menu opens the settings, and both PowerShells have the module', needs('windows'), async (t) => {
  const windows = await makeWindows(t);
  const { toHost, toastbellHome } = windows;
  await windows.toastbell(['install']);

  const { program, args, icon } = await loadShortcut(windows, shortcutFile(windows));
  assert.match(program, /\\System32\\wscript\.exe$/i);
  assert.equal(icon, `${toastbellHome}\\assets\\icon.ico`);
  const { CustomActivator } = (await windows.registry())['HKCU\\Software\\Classes\\AppUserModelId\\Toastbell.Notifier'];
  assert.deepEqual(parseShortcut(readFileSync(toHost(shortcutFile(windows)))), {
    program,
    properties: {
      '{9F4C2855-9F79-4B39-A8D0-E1D42DE1D5F3} 5': 'Toastbell.Notifier',
      '{9F4C2855-9F79-4B39-A8D0-E1D42DE1D5F3} 26': CustomActivator,
    },
  });

  for (const shell of ['WindowsPowerShell', 'PowerShell']) {
    const folder = toHost(moduleFolder(`${windows.home}\\Documents`, shell));
    assert.deepEqual(snapshot(folder), snapshot(repoFile('dist/ps1/Toastbell')));
  }

  // The real command would open a browser.
  const entry = toHost(`${toastbellHome}\\bin\\toastbell.cjs`);
  const original = readFileSync(entry);
  writeFileSync(entry, "require('fs').writeFileSync(__filename + '.args', process.argv.slice(2).join())");
  assert.equal((await windows.click('toastbell://x" "settings')).code, 2);
  await windows.run(program, [args], { verbatim: true });
  await waitFor(() => readFileSync(`${entry}.args`, 'utf8') === 'settings', 'the settings command');
  writeFileSync(entry, original);

  await windows.toastbell(['uninstall']);
  assert.equal(existsSync(toHost(shortcutFile(windows))), false);
  assert.deepEqual(snapshot(toHost(`${windows.home}\\Documents`)), {});
});

test('the module follows a moved Documents folder, and a refusal fails only its step', needs('wine'), async (t) => {
  const windows = await makeWindows(t);
  const { toHost } = windows;
  const [usual, moved] = [`${windows.home}\\Documents`, `${windows.home}\\OneDrive\\문서`];
  await windows.toastbell(['install']);

  mkdirSync(toHost(moved), { recursive: true });
  writeFileSync(toHost(`${moved}\\WindowsPowerShell`), 'in the way');
  const setPersonal = (key, type, path) =>
    windows.run('reg.exe', ['add', `${EXPLORER}\\${key}`, '/v', 'Personal', '/t', type, '/d', path, '/f']);
  await setPersonal('User Shell Folders', 'REG_EXPAND_SZ', '%USERPROFILE%\\OneDrive\\문서');
  const { steps } = JSON.parse((await windows.toastbell(['install', '--json'])).stdout);
  const failed = steps.filter(({ status }) => status === 'failed');
  assert.deepEqual(
    failed.map(({ target }) => target),
    [moduleFolder(moved, 'WindowsPowerShell')],
  );
  assert.match(failed[0].fix, /Controlled folder access/);
  assert.ok(existsSync(toHost(moduleFolder(moved, 'PowerShell'))));
  assert.deepEqual(snapshot(toHost(usual)), {});

  rmSync(toHost(`${moved}\\WindowsPowerShell`));
  await setPersonal('Shell Folders', 'REG_SZ', moved);
  writeFileSync(toHost(`${windows.packageFolder}\\dist\\addons\\x64\\koffi.node`), 'blocked');
  assert.equal((await windows.toastbell(['install'])).code, 0);
  assert.ok(existsSync(toHost(moduleFolder(moved, 'WindowsPowerShell'))));
  await windows.toastbell(['uninstall']);
  assert.deepEqual(snapshot(toHost(moved)), {});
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
