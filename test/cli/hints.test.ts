import assert from 'node:assert/strict';
import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { makeSandbox, repoFile } from '../rig/index.ts';

describe('hints in sh', { skip: process.platform === 'win32' && 'needs sh' }, () => {
  test('say toastbell where the shell has it', async (t) => {
    assert.match((await makeSandbox(t).toastbell(['status'])).stdout, /Run "toastbell install"\./);
  });

  test('can be pasted where only npx had it on the PATH, and where Node is not there either', async (t) => {
    const box = makeSandbox(t);
    const [dist, npxBin] = [join(box.root, "O'Neil & $Co/dist"), join(box.root, 'node_modules/.bin')];
    cpSync(repoFile('dist'), dist, { recursive: true });
    mkdirSync(npxBin, { recursive: true });
    renameSync(join(box.bin, 'toastbell'), join(npxBin, 'toastbell'));
    async function paste(args, hint) {
      const env = { PATH: `${npxBin}:${box.bin}` };
      const { stdout, stderr } = await box.run(process.execPath, [join(dist, 'cli.cjs'), ...args], { env });
      const result = await box.run('/bin/sh', ['-c', hint.exec(stdout + stderr)[1]], { env: { PATH: box.bin } });
      assert.equal(result.code, 0, result.stderr);
      return result.stdout;
    }
    assert.match(await paste(['status'], /Run "(node .*)"/), /Done\. Try it with "node .* test"/);
    await paste(['approvals', 'list'], /Add one with: (.*)/);
    assert.match((await box.toastbell(['approvals', 'list'])).stdout, /allow +npm test/);
    rmSync(join(box.bin, 'node'));
    assert.match(await paste(['approvals', 'remove', 'make'], /^"(.*)" shows/m), /allow +npm test/);
  });

  test("leave the user's text and JSON alone", async (t) => {
    const box = makeSandbox(t);
    rmSync(join(box.bin, 'toastbell'));
    assert.match((await box.toastbell(['doctor', '--quick', '--json'])).stdout, /\\"toastbell (install|doctor)/);
    const text = 'Run "toastbell install".';
    // A notification is printed only where it could not be shown.
    box.server.refuse('not now');
    box.fakeProgram('osascript', 'exit 1');
    assert.match((await box.toastbell(['send', 'Next', text])).stdout, /^ {2}Run "toastbell install"\.$/m);
    const { stdout } = await box.toastbell(['approvals', 'allow', 'toastbell status']);
    assert.match(stdout, /toastbell status/);
    assert.doesNotMatch(stdout, /cli\.cjs'? status/);
  });
});
