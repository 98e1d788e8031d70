import assert from 'node:assert/strict';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { before, describe, test } from 'node:test';
import { makeWindows, needs, suiteScope } from '../rig/index.ts';

describe('hints on Windows', needs('wine'), () => {
  const scope = suiteScope();
  let windows;
  before(async () => (windows = await makeWindows(scope)));

  const hintOf = ({ stdout }) => /Run ["`](.*) install["`]\./.exec(stdout)[1];
  const inPowerShell = (line, options) =>
    windows.run(
      windows.powershell,
      ['-NoProfile', '-EncodedCommand', Buffer.from(line, 'utf16le').toString('base64')],
      options,
    );
  const inCmd = (line, options) =>
    windows.run('C:\\windows\\system32\\cmd.exe', [`/d /s /c "${line}"`], { ...options, verbatim: true });
  async function expectRuns(shell, command, options) {
    const { stdout, stderr } = await shell(`${command} --version`, options);
    assert.match(stdout, /^\d+\.\d+\.\d+/, `${command}: ${stdout}${stderr}`);
  }
  function copyTo(folder) {
    cpSync(windows.toHost(windows.packageFolder), windows.toHost(folder), { recursive: true });
    return `${folder}\\dist\\cli.cjs`;
  }

  test("avoid npm's PowerShell script", async () => {
    assert.equal(hintOf(await windows.toastbell(['status'])), 'toastbell');
    writeFileSync(windows.toHost(windows.shim.replace(/cmd$/, 'ps1')), 'throw "refused"');
    await expectRuns(inPowerShell, hintOf(await windows.toastbell(['status'])));
  });

  test('suit PowerShell and cmd where toastbell is not on the PATH, with Node there or not', async () => {
    rmSync(windows.toHost(windows.shim));
    const script = copyTo("C:\\O'Neil & Co");
    for (const options of [{}, { env: { PATH: 'C:\\windows\\system32', WINEPATH: undefined } }]) {
      const command = hintOf(await windows.run(windows.nodeExe, [script, 'status'], options));
      assert.equal(command.startsWith('node '), !options.env);
      for (const shell of [inPowerShell, inCmd]) await expectRuns(shell, command, options);
    }
  });

  test('keep PowerShell from expanding a $ in the path', async () => {
    await expectRuns(inPowerShell, hintOf(await inPowerShell(`node '${copyTo('C:\\my $work')}' status`)));
  });
});
