import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { hookRunner } from '../rig/hooks.ts';
import { makeSandbox, repoFile, waitFor } from '../rig/index.ts';

const USER = 65534;
const AS_USER = `
  process.setgroups([]), process.setgid(${USER}), process.setuid(${USER});
  process.exit(child_process.spawnSync(process.argv[1], process.argv.slice(2), { stdio: 'inherit' }).status)`;

/** A sandbox that is another user's, with a copy of the package that they can read. */
async function usersSandbox(t) {
  const box = makeSandbox(t);
  cpSync(repoFile('dist'), join(box.root, 'package/dist'), { recursive: true });
  await box.run('chown', ['-Rh', `${USER}:${USER}`, box.root]);
  const runAsUser = (program, args = [], options = {}) =>
    box.run(process.execPath, ['-e', AS_USER, '--', program, ...args], options);
  const side = (run) => ({
    toastbell: (args, options = {}) =>
      run(process.execPath, [join(box.root, 'package/dist/cli.cjs'), ...args], options),
    fire: (id) =>
      hookRunner(run, box.home)(
        // A result, as this agent exits at once and a request would go with it.
        'AfterAgent',
        box.payload('after-agent-short', { session_id: id, cwd: `/work/${id}`, prompt_response: `Run: ${id}` }),
      ),
  });
  return {
    box,
    user: side(runAsUser),
    root: side(box.run),
    shown: (text) => waitFor(() => box.notifications().some(({ body }) => body.includes(text)), text),
    rootsFiles: async () => (await box.run('find', [box.home, '-user', '0', '-o', '-group', '0'])).stdout,
  };
}

describe("root in a user's home", { skip: process.getuid?.() !== 0 && 'needs root' }, () => {
  test('its hook is shown, with or without a notifier, and leaves nothing of root', async (t) => {
    const { user, root, shown, rootsFiles } = await usersSandbox(t);
    await user.toastbell(['install']);
    for (const id of ['cold', 'warm']) {
      await root.fire(id);
      await shown(`Run: ${id}`);
    }
    assert.equal(await rootsFiles(), '');
  });

  test('a first install is made as the user', async (t) => {
    const { box, user, root, shown, rootsFiles } = await usersSandbox(t);
    assert.equal((await root.toastbell(['install'])).code, 0);
    assert.equal(await rootsFiles(), '');
    assert.ok(existsSync(box.toastbellHome));
    await user.fire('later');
    await shown('Run: later');
  });

  test('run keeps root for its command alone', async (t) => {
    const { root, shown, rootsFiles } = await usersSandbox(t);
    const { stdout, stderr } = await root.toastbell(['run', 'id', '-u']);
    assert.deepEqual([stdout, stderr], ['0\n', '']);
    await shown('id -u');
    assert.equal(await rootsFiles(), '');
  });

  test('what root has left loses no event, and the doctor names the command that mends it', async (t) => {
    const { box, user, shown, rootsFiles } = await usersSandbox(t);
    await user.toastbell(['install']);
    mkdirSync(join(box.toastbellHome, 'spool'), { mode: 0o700 });
    for (const name of ['spool/1-1.json', 'events.log', 'address', 'address.new', 'sessions.json'])
      writeFileSync(join(box.toastbellHome, name), '', { mode: 0o600 });

    const ids = [...'abcdefgh'];
    await Promise.all(ids.map(user.fire));
    const logged = async () =>
      JSON.parse((await user.toastbell(['log', '--json'])).stdout).filter(
        ({ event, outcomes }) => event === 'done' && outcomes,
      );
    await waitFor(async () => (await logged()).length === ids.length, 'every event in the log');
    await shown('Run: ');
    await waitFor(async () => !/address|sessions\.json/.test(await rootsFiles()), 'the records to be replaced');

    const diagnose = async () =>
      JSON.parse((await user.toastbell(['doctor', '--quick', '--json'])).stdout).checks.find(
        ({ id }) => id === 'home-owner',
      );
    const { status, fix } = await diagnose();
    assert.equal(status, 'fault');
    await box.run('sh', ['-c', fix.replace('Run: sudo ', '')], { env: { PATH: '/usr/bin:/bin:/usr/sbin' } });
    assert.deepEqual([await rootsFiles(), await diagnose()], ['', undefined]);
  });
});
