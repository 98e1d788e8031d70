import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { needs, repoFile, waitFor } from '../rig/index.ts';
import { seed } from '../rig/seed.ts';
import { installed } from './installed.ts';

const DAMAGE = [
  '',
  // A shell is given these bytes to run, so they must be the same harmless ones every time.
  Buffer.from(fc.sample(fc.uint8Array({ minLength: 300, maxLength: 300 }), { seed: 1, numRuns: 1 })[0]),
  'null',
];

describe('faults', needs('linux', 'curl'), () => {
  test('a notifier killed at any moment holds no agent up, and the next event is shown', async (t) => {
    const { fire, request, expectShown, notifierPid } = await installed(t);
    await expectShown('first');
    for (const [round, delay] of fc.sample(fc.nat(30), { seed, numRuns: 10 }).entries()) {
      const pid = notifierPid();
      await Promise.all([fire(request(`doomed ${round}`)), sleep(delay).then(() => process.kill(pid, 'SIGKILL'))]);
      await expectShown(`next ${round}`);
    }
  });

  test("with any data file of toastbell's emptied or corrupt, the next event is shown", async (t) => {
    const { expectShown, fire, request, notifications, endNotifier, toastbellHome, toastbell } = await installed(t);
    await expectShown('first');
    const names = [
      'address',
      'sessions.json',
      'events.log',
      'journal.json',
      'snooze',
      'starting',
      'spool/1.json',
      'bin/runtime',
    ];
    for (const name of names) {
      for (const [index, content] of DAMAGE.entries()) {
        await endNotifier();
        writeFileSync(join(toastbellHome, name), content);
        await expectShown(`${name} ${index}`);
      }
    }
    // A broken configuration hides the request, so these are known by their project.
    for (const [index, content] of DAMAGE.entries()) {
      await endNotifier();
      writeFileSync(join(toastbellHome, 'config.jsonc'), content);
      await fire(request(`config ${index}`, { cwd: `/projects/config${index}` }));
      await waitFor(() => notifications().some(({ title }) => title.startsWith(`config${index} `)), 'the notification');
    }
    assert.equal((await toastbell(['uninstall', '--purge'])).code, 0);
    assert.equal(existsSync(toastbellHome), false);
  });

  test('with its programs corrupt, the hook stays silent, and `doctor --fix` mends them', async (t) => {
    const { fire, request, expectShown, toastbellHome, toastbell } = await installed(t);
    const runtime = join('runtime', readdirSync(join(toastbellHome, 'runtime'))[0]);
    const cache = readdirSync(join(toastbellHome, runtime)).find((name) => name.endsWith('.cache'));
    const damaged = readFileSync(join(toastbellHome, runtime, cache)).fill(7, 5000, 90_000);
    writeFileSync(join(toastbellHome, runtime, cache), damaged);
    for (const name of [
      `${runtime}/dist/notifier.cjs`,
      `${runtime}/dist/cold-start.cjs`,
      'bin/hook.cjs',
      'bin/hook.sh',
    ]) {
      writeFileSync(join(toastbellHome, name), DAMAGE[1]);
      await fire(request(name));
    }
    assert.equal((await toastbell(['doctor', '--quick', '--fix'])).code, 0);
    await expectShown('mended');
  });

  test('a channel that hangs delays neither the sound nor the next event', async (t) => {
    const { fire, request, server, bodies, calls, toastbell } = await installed(t);
    const resume = server.hang();
    for (const name of ['hangs', 'next']) await fire(request(name), { env: { DISPLAY: ':999' } });
    await waitFor(() => calls('paplay').length === 2, 'both sounds');
    await waitFor(async () => /desktop did not answer/.test((await toastbell(['log'])).stdout), 'the log');
    resume();
    await waitFor(() => bodies().length === 2, 'both notifications');
    assert.deepEqual(bodies().toSorted(), ['Run: hangs', 'Run: next']);
  });

  test(
    "on a full disk, events are shown with or without a notifier, and no user's file is harmed",
    needs('tmux'),
    async (t) => {
      const { root, run, request, bodies, toastbell } = await installed(t);
      await toastbell(['uninstall']);
      const disk = join(root, 'disk');
      mkdirSync(disk);
      const hook = (
        name,
      ) => `echo '${JSON.stringify(request(name))}' | sh $HOME/toastbell/bin/hook.sh gemini Notification >/dev/null
      until grep -q 'Run: ${name}' ${root}/notifications.log; do sleep 0.05; done`;
      const cli = `node ${repoFile('dist/cli.cjs')}`;
      const script = `mount -t tmpfs -o size=8m none $HOME && echo '{}' >$HOME/terminal.json && ${cli} install >/dev/null
      ${hook('before')}
      cat /dev/zero >$HOME/filler 2>/dev/null
      ${hook('warm')}
      kill -9 $(sed -n 3p $HOME/toastbell/address); cat /dev/zero >>$HOME/filler 2>/dev/null
      ${hook('cold')}
      cat /dev/zero >>$HOME/filler 2>/dev/null
      ${cli} install --terminal-settings $HOME/terminal.json >/dev/null 2>&1; echo $? $(cat $HOME/terminal.json)`;
      const env = { HOME: disk, GEMINI_CLI_HOME: disk, TOASTBELL_HOME: `${disk}/toastbell` };
      // Its own process ids, so that whatever it starts ends with it.
      const { stdout } = await run(
        'unshare',
        ['-rm', '--pid', '--fork', '--kill-child', '--mount-proc', 'sh', '-c', script],
        { env },
      );
      assert.equal(stdout, '1 {}\n');
      // One that the killed notifier could not record as shown may be shown again.
      assert.deepEqual([...new Set(bodies())], ['Run: before', 'Run: warm', 'Run: cold']);
    },
  );

  test(
    'another user can neither read events nor send them',
    { skip: process.getuid?.() !== 0 && 'needs root' },
    async (t) => {
      const { expectShown, root, home, toastbellHome } = await installed(t);
      await expectShown('private');
      const records = ['address', 'sessions.json', 'events.log'];
      await waitFor(() => records.every((name) => existsSync(join(toastbellHome, name))), 'the records');
      // Even in a home that is open to all.
      for (const folder of [root, home, toastbellHome]) chmodSync(folder, 0o755);
      const asNobody = (...command) =>
        spawnSync(command[0], command.slice(1), { uid: 65_534, gid: 65_534, cwd: '/' }).status;
      const [socket] = readFileSync(join(toastbellHome, 'address'), 'utf8').split('\n');
      assert.equal(asNobody('cat', join(toastbellHome, 'bin', 'runtime')), 0);
      for (const name of records) assert.equal(asNobody('cat', join(toastbellHome, name)), 1, name);
      assert.equal(asNobody('curl', '-q', '--noproxy', '*', '--unix-socket', socket, 'http://toastbell/ping'), 7);
    },
  );
});
