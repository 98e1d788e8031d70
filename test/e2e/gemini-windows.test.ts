import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'node:test';
import { bothShells } from '../rig/windows.ts';
import { makeWindows, needs, say, shell, startGemini, waitFor } from '../rig/index.ts';

const TERMINAL_SETTINGS = '{\r\n    // mine\r\n    "profiles": { "list": [] },\r\n}\r\n';

for (const [name, options] of bothShells) {
  test(`with ${name}, Gemini CLI rings and toasts unless it is watched`, needs('wine', 'gemini'), async (t) =>
    useGemini(await makeWindows(t, options)),
  );
}

async function useGemini(windows) {
  const log = async () => (await windows.toastbell(['log'])).stdout;
  const settings = windows.toHost(
    `${windows.env.LOCALAPPDATA}\\Packages\\Microsoft.WindowsTerminal_8wekyb3d8bbwe\\LocalState\\settings.json`,
  );
  mkdirSync(dirname(settings), { recursive: true });
  writeFileSync(settings, TERMINAL_SETTINGS);
  const registryBefore = await windows.registry();

  const installed = await windows.toastbell(['install']);
  assert.equal(installed.code, 0, installed.stdout + installed.stderr);
  assert.match(readFileSync(settings, 'utf8'), /"bellStyle": "all"/);

  const replies = [shell('mkdir approved'), say('The folder is **ready**.'), shell('mkdir watched'), say('Seen it.')];
  const gemini = await startGemini(windows, { replies });
  await waitFor(async () => /start/.test(await log()), 'SessionStart');
  await gemini.waitForTitle('Ready (shop)');
  const other = await windows.openTerminal();
  await gemini.prompt('make a folder');
  await gemini.approve();
  await gemini.waitForAnswer('The folder is');
  await waitFor(() => windows.toasts().length >= 2 && gemini.bells() >= 2, 'two toasts and two bells');

  const [approval, finished] = windows.toasts();
  assert.deepEqual(approval.texts, ['shop · Gemini CLI needs approval', 'Run: mkdir approved']);
  assert.deepEqual(finished.texts.slice(0, 2), ['shop · Gemini CLI finished', 'The folder is ready.']);
  assert.match(finished.texts[2], /^Took \d+ s$/);
  assert.equal(finished.tag, approval.tag);
  assert.ok(approval.silent && finished.silent);

  await gemini.terminal.minimise();
  await other.raise();
  await windows.click(finished.launch);
  await waitFor(async () => (await windows.frontWindow()) === gemini.window, "Gemini's window to come to the front");
  assert.equal(await gemini.terminal.isMinimised(), false);
  assert.deepEqual([windows.toasts().length, gemini.bells(), other.bells()], [2, 2, 0]);

  // Its last act is a line in the log, which would bring the home back.
  await waitFor(async () => /click/.test(await log()), 'the click to end');

  await gemini.terminal.showTab();
  await gemini.terminal.touchKeyboard();
  await gemini.prompt('make another');
  await waitFor(async () => /approval: held by quiet\.whenLooking/.test(await log()), 'the request to be held');
  await gemini.terminal.touchKeyboard();
  await gemini.approve();
  await gemini.waitForAnswer('Seen it');
  await waitFor(async () => /(done|finished): held by quiet\.whenLooking/.test(await log()), 'the result to be held');
  assert.deepEqual([windows.toasts().length, gemini.bells()], [2, 2], await log());

  const removed = await windows.toastbell(['uninstall']);
  assert.equal(removed.code, 0, removed.stdout + removed.stderr);
  assert.equal(windows.toastCalls().at(-1).verb, 'clear');
  assert.equal(readFileSync(settings, 'utf8'), TERMINAL_SETTINGS);
  assert.equal(existsSync(windows.toHost(windows.toastbellHome)), false);
  assert.equal(existsSync(windows.toHost(`${windows.home}\\.gemini\\extensions\\toastbell`)), false);
  assert.deepEqual(await windows.registry(), registryBefore);
}
