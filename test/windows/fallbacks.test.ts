import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeWindows, needs, parseToastXml, waitFor } from '../rig/index.ts';

function swapScript(windows, script) {
  const [runtime] = readdirSync(windows.toHost(`${windows.toastbellHome}\\runtime`));
  writeFileSync(windows.toHost(`${windows.toastbellHome}\\runtime\\${runtime}\\dist\\ps1\\toast.ps1`), script);
}

/** Wine has no WinRT for PowerShell, so the script is swapped for one that notes what it was given. */
function recordScriptToasts(windows) {
  // A file for each, as two PowerShells cannot append to one at the same moment.
  const folder = `${windows.env.TEMP}\\script-toasts`;
  mkdirSync(windows.toHost(folder));
  const file = `"${folder}\\$([Guid]::NewGuid())"`;
  swapScript(windows, `[IO.File]::WriteAllText(${file}, "$env:TOASTBELL_ACTION $env:TOASTBELL_XML\`n")`);
  const read = (name) => readFileSync(windows.toHost(`${folder}\\${name}`), 'utf8');
  return () =>
    readdirSync(windows.toHost(folder))
      .flatMap((name) => read(name).match(/(?<=^show ).*(?=\n)/) ?? [])
      .map(parseToastXml);
}

async function withBlocked(t, addons) {
  const windows = await makeWindows(t);
  await windows.toastbell(['--version']);
  for (const addon of addons) {
    writeFileSync(windows.toHost(`${windows.packageFolder}\\dist\\addons\\x64\\${addon}.node`), 'blocked');
  }
  return windows;
}

test('a toast addon that crashes costs no event, and `test` tells the truth', needs('wine'), async (t) => {
  const windows = await makeWindows(t, { recorder: false });
  await windows.toastbell(['install']);
  const terminal = await windows.openTerminal();
  const failed = await terminal.toastbell(['test']);
  assert.equal(failed.code, 1);
  assert.match(failed.stdout, /toast: the toast addon is blocked or crashes, and Windows PowerShell failed: \w+/);
  assert.match(failed.stdout, /bell: rang in the terminal/);

  swapScript(windows, 'throw "$([char] 0xC624)$([char] 0xB958) 100%`r`nsecond line"');
  assert.match((await terminal.toastbell(['test'])).stdout, /Windows PowerShell failed: 오류 100% second line/);

  const toasts = recordScriptToasts(windows);
  const command = `echo "$(calc)" '한글'`;
  await terminal.hook('Notification', windows.payload('notification-exec', { details: { type: 'exec', command } }));
  await waitFor(() => toasts().length === 1, 'the toast');
  assert.deepEqual(toasts()[0].texts, ['shop · Gemini CLI needs approval', `Run: ${command}`]);
});

test('a toast addon that loads, and crashes only as it shows, costs no event either', needs('wine'), async (t) => {
  const windows = await makeWindows(t);
  await windows.toastbell(['install']);
  writeFileSync(windows.toHost('C:\\crash-on-show'), '');
  const toasts = recordScriptToasts(windows);
  for (const session_id of ['one', 'two'])
    await windows.hook('Notification', windows.payload('notification-exec', { session_id }));
  await waitFor(() => toasts().length === 2, 'both toasts');
});

test('with both addons blocked, install, a toast and uninstall still work', needs('wine'), async (t) => {
  const windows = await withBlocked(t, ['koffi', 'toast']);
  const before = await windows.registry();
  assert.equal((await windows.toastbell(['install'])).code, 0);
  assert.match((await windows.toastbell(['install'])).stdout, /nothing changed/);
  const command = (await windows.registry())['HKCU\\Software\\Classes\\toastbell\\shell\\open\\command'][''];
  assert.ok(command.endsWith(`"${windows.toastbellHome}\\bin\\launcher.js" //E:JScript "%1"`), command);

  const toasts = recordScriptToasts(windows);
  await windows.hook('Notification', windows.payload('notification-exec'));
  await waitFor(() => toasts().length === 1, 'the toast');
  assert.equal(toasts()[0].silent, false, 'the toast makes the one sound');

  assert.equal((await windows.toastbell(['uninstall'])).code, 0);
  assert.deepEqual(await windows.registry(), before);
});

test('with the FFI addon blocked, a slow PowerShell still starts the notifier', needs('wine'), async (t) => {
  const windows = await withBlocked(t, ['koffi']);
  await windows.toastbell(['install']);
  const module = join(windows.toHost(windows.windowsPowerShell), '../engine/Modules/Microsoft.PowerShell.Management');
  const manifest = join(module, 'Microsoft.PowerShell.Management.psd1');
  const slowed = readFileSync(manifest, 'utf8').replace('@{', "@{\nScriptsToProcess = 'slow.ps1'");
  // It is a link to the rig's own copy.
  rmSync(manifest);
  writeFileSync(manifest, slowed);
  writeFileSync(join(module, 'slow.ps1'), "[Threading.Thread]::Sleep(2000); [IO.File]::WriteAllText('C:\\slept', '')");

  await windows.hook('Notification', windows.payload('notification-exec'));
  await waitFor(() => windows.toasts().length === 1, 'the toast');
  assert.ok(existsSync(windows.toHost('C:\\slept')));
});
