import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { before, describe, test } from 'node:test';
import { makeWindows, needs, suiteScope, waitFor } from '../rig/index.ts';

describe('run on Windows', needs('wine'), () => {
  const scope = suiteScope();
  let windows, terminal;
  const inProject = (name) => windows.toHost(`${windows.project}\\${name}`);
  const lastToast = () => windows.toasts().at(-1).texts;

  before(async () => {
    windows = await makeWindows(scope);
    await windows.toastbell(['install']);
    terminal = await windows.openTerminal();
  });

  test('runs a .cmd program by its bare name, and the toast leads back to its window', async () => {
    writeFileSync(inProject('build.cmd'), '@echo %~1 %TOASTBELL_DISABLE%\r\n@exit 3\r\n');
    const { code, stdout } = await terminal.toastbell(['run', 'build', 'two words']);
    assert.deepEqual([code, stdout], [3, 'two words 1\r\n']);
    assert.equal(windows.toasts().length, 1);
    assert.match(lastToast().join('|'), /^build failed\|Exit code 3 · Took \d+ s · build "two words"$/);

    await windows.openTerminal();
    await windows.click(windows.toasts()[0].launch);
    await waitFor(async () => (await windows.frontWindow()) === terminal.window, 'the window');
  });

  test("passes on Windows' large exit codes", async () => {
    const { code } = await terminal.toastbell(['run', windows.nodeExe, '-e', 'process.exit(0xc000013a)']);
    assert.equal(code, 0xc000013a);
    assert.equal(lastToast()[0], 'node failed');
  });

  test('a missing program gives 127', async () => {
    const { code, stdout, stderr } = await terminal.toastbell(['run', 'no-such-program']);
    assert.deepEqual([code, stdout], [127, '']);
    assert.match(stderr, /Cannot run "no-such-program": there is no such program/);
  });

  test('a link through a missing program ends, and names it', async () => {
    const { code, stderr } = await terminal.toastbell(['link', 'no-such-program', 'devbox']);
    assert.equal(code, 1);
    assert.match(stderr, /Cannot run no-such-program: there is no such program/);
  });

  test('Ctrl+C reaches the command once, and it is waited for', async () => {
    const script = `const note = (text) => require('fs').appendFileSync('notes', text);
      process.on('SIGINT', () => (note(' tidying'), setTimeout(() => process.exit(7), 300)));
      note('ready');
      setTimeout(() => {}, 60_000);`;
    writeFileSync(inProject('slow.cjs'), script);
    // On a console of its own, as Ctrl+C would end the rig's driver too.
    const code = await windows.node(`
      const args = [${JSON.stringify(`${windows.packageFolder}\\dist\\cli.cjs`)}, 'run', 'node', 'slow.cjs'];
      const job = require('child_process').spawn(process.execPath, args, { stdio: 'ignore', windowsHide: true });
      while (!require('fs').existsSync('notes')) await new Promise((resolve) => setTimeout(resolve, 20));
      const kernel32 = koffi.load('kernel32.dll');
      kernel32.func('int FreeConsole()')();
      if (!kernel32.func('int AttachConsole(uint32)')(job.pid)) throw new Error('Cannot attach');
      process.on('SIGINT', () => {});
      kernel32.func('int GenerateConsoleCtrlEvent(uint32, uint32)')(0, 0);
      return (await require('events').once(job, 'exit'))[0];`);
    assert.deepEqual([code, readFileSync(inProject('notes'), 'utf8')], [7, 'ready tidying']);
    assert.match(lastToast()[1], /^Exit code 7 /);
  });
});
