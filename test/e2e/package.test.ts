import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { version } from '../../package.json';
import { makeSandbox, needs, packed, repoFile, waitFor } from '../rig/index.ts';

test('through npx, the tarball needs nothing else, and works on after its cache is gone', needs('linux'), async (t) => {
  const { root, run, hook, payload, notifications, env } = makeSandbox(t);
  execFileSync('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', root], {
    cwd: packed(),
    stdio: 'ignore',
  });
  const tarball = join(
    root,
    readdirSync(root).find((name) => name.endsWith('.tgz')),
  );
  const offline = {
    PATH: `${env.PATH}:${dirname(process.execPath)}`,
    npm_config_cache: join(root, 'cache'),
    npm_config_offline: 'true',
  };
  const { code, stderr } = await run('npx', ['--yes', `--package=${tarball}`, 'toastbell', 'install'], {
    env: offline,
  });
  assert.equal(code, 0, stderr);

  for (const path of [tarball, offline.npm_config_cache]) rmSync(path, { recursive: true });
  await hook('AfterAgent', payload('after-agent-short'));
  await waitFor(() => notifications()[0]?.body === 'Done. The tests pass.', 'the notification');
});

test('the lock file names no registry', () => {
  assert.doesNotMatch(readFileSync(repoFile('package-lock.json'), 'utf8'), /"resolved"/);
});

test("the lock file, the PowerShell module and the changelog have the package's version", () => {
  const read = (file) => readFileSync(repoFile(file), 'utf8');
  const found = [
    JSON.parse(read('package-lock.json')).version,
    /ModuleVersion += '(.*)'/.exec(read('ps1/Toastbell/Toastbell.psd1'))[1],
    /^## (\d\S*)/m.exec(read('CHANGELOG.md'))[1],
  ];
  assert.deepEqual(found, [version, version, version]);
});
