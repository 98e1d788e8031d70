import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { defer, isRunning, makeSandbox, needs, repoFile, waitFor } from '../rig/index.ts';

const shown = (sandbox) => sandbox.notifications().map(({ title, body }) => [title, body.replace(/\d+( s|초)/, 'N$1')]);

/** In a process group of its own, as a shell starts it. */
async function startJob(sandbox, script) {
  const ready = `${script}; console.log('ready'); setTimeout(() => {}, 60_000)`;
  const args = [repoFile('dist/cli.cjs'), 'run', 'node', '-e', ready];
  const job = spawn(process.execPath, args, { env: sandbox.env, cwd: sandbox.project, detached: true });
  defer(sandbox.scope, () => isRunning(job.pid) && process.kill(-job.pid, 'SIGKILL'));
  let stdout = '';
  job.stdout.on('data', (text) => (stdout += text));
  const ended = once(job, 'close').then(([code, signal]) => ({ code, signal, stdout }));
  await waitFor(() => stdout, 'the command');
  return { pid: job.pid, ended };
}

describe('run', needs('linux'), () => {
  test('passes on the streams and the exit code, silences agents, and notifies once', async (t) => {
    const sandbox = makeSandbox(t);
    const script = 'cat; echo $TOASTBELL_DISABLE >&2; exit 3';
    const { code, stdout, stderr } = await sandbox.toastbell(['run', '--', '/bin/sh', '-c', script], { input: '한글' });
    assert.deepEqual([code, stdout, stderr], [3, '한글', '1\n']);
    assert.deepEqual(shown(sandbox), [
      ['sh failed', 'Exit code 3 · Took N s · /bin/sh -c "cat; echo $TOASTBELL_DISABLE &gt;&amp;2; exit 3"'],
    ]);
  });

  test("all flags are the command's own, with or without --", async (t) => {
    const sandbox = makeSandbox(t);
    sandbox.fakeProgram('build');
    const args = ['--help', '-V', '--json', '--', '-h', '', '--version'];
    for (const start of [['run'], ['run', '--']]) {
      const { code, stdout } = await sandbox.toastbell([...start, 'build', ...args]);
      assert.deepEqual([code, stdout], [0, '']);
    }
    assert.deepEqual(sandbox.calls('build'), [args, args]);
    assert.equal((await sandbox.toastbell(['run'])).code, 2);
    assert.match((await sandbox.toastbell(['run', '--help'])).stdout, /^Usage: toastbell run/);
  });

  test("speaks the user's language, masks secrets, and keeps the result however long the line", async (t) => {
    const sandbox = makeSandbox(t);
    await sandbox.toastbell(['config', 'set', 'language', 'ko']);
    await sandbox.toastbell(['run', 'true', '--password=open sesame', '--token', 'let me in', 'x '.repeat(5000)]);
    const [[title, body]] = shown(sandbox);
    assert.equal(title, 'true 완료');
    assert.match(body, /^종료 코드 0 · N초 걸림 · true --password=/);
    assert.doesNotMatch(body, /open|sesame|let|me in/);
  });

  test('a program that is missing gives 127, and one that cannot start 126', async (t) => {
    const sandbox = makeSandbox(t);
    const missing = await sandbox.toastbell(['run', 'deploy to/private', '--json']);
    assert.deepEqual([missing.code, missing.stdout], [127, '']);
    assert.match(missing.stderr, /^toastbell: Cannot run "deploy to\/private": there is no such program/);
    assert.deepEqual(shown(sandbox), [['toastbell run failed', 'Exit code 127 · "deploy to/private" --json']]);

    writeFileSync(join(sandbox.project, 'notes'), '');
    const { code, stderr } = await sandbox.toastbell(['run', './notes']);
    assert.deepEqual([code, stderr], [126, 'toastbell: Cannot run "./notes": it is not executable.\n']);
  });

  test('a notification that fails changes neither the exit code nor stdout', async (t) => {
    const sandbox = makeSandbox(t);
    sandbox.server.refuse('no bus');
    const { code, stdout, stderr } = await sandbox.toastbell(['run', 'echo', 'built'], {
      env: { WAYLAND_DISPLAY: 'none' },
    });
    assert.deepEqual([code, stdout], [0, 'built\n']);
    assert.match(stderr, /No notification was shown.*no bus/);
  });

  test('Ctrl+C reaches the command once and it is waited for, also after an upgrade', async (t) => {
    const sandbox = makeSandbox(t);
    mkdirSync(join(sandbox.toastbellHome, 'bin'), { recursive: true });
    writeFileSync(join(sandbox.toastbellHome, 'bin', 'runtime'), '0.0.1-00000000');
    const tidyUp = "process.on('SIGINT', () => (console.log('tidying'), setTimeout(() => process.exit(7), 300)))";
    const job = await startJob(sandbox, tidyUp);
    process.kill(-job.pid, 'SIGINT');
    assert.deepEqual(await job.ended, { code: 7, signal: null, stdout: 'ready\ntidying\n' });
  });

  test('where Ctrl+C kills the command, the shell sees just that', async (t) => {
    const job = await startJob(makeSandbox(t), '');
    process.kill(-job.pid, 'SIGINT');
    assert.equal((await job.ended).signal, 'SIGINT');
  });

  test('SIGTERM is passed on, and a death by signal is 128 and its number', async (t) => {
    const sandbox = makeSandbox(t);
    const job = await startJob(sandbox, '');
    process.kill(job.pid, 'SIGTERM');
    assert.equal((await job.ended).code, 143);
    assert.match(shown(sandbox).join(), /^node failed,Exit code 143 \(SIGTERM\)/);
  });
});
