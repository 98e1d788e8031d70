import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { isRunning, makeSandbox, needs, waitFor } from '../rig/index.ts';
import { installed } from './installed.ts';

for (const withCurl of [true, false]) {
  describe(`the hook ${withCurl ? 'with' : 'without'} curl`, needs('linux', 'curl'), () => {
    test('twenty at once lose no event and start one notifier', async (t) => {
      const { expectShown, bodies, toastbellHome } = await installed(t, { withCurl });
      await Promise.all(Array.from({ length: 20 }, (_, index) => expectShown(`job ${index}`)));
      assert.equal(bodies().length, 20);
      assert.equal(readdirSync(toastbellHome).filter((name) => name.endsWith('.sock')).length, 1);
    });

    test('odd input is taken or ignored, and never doubled', async (t) => {
      const { expectShown, fire, request, bodies, toastbell } = await installed(t, { withCurl });
      await expectShown('first');
      await fire('');
      await fire(Buffer.from([0, 255, 254, 7]));
      await fire('{"tool": "another program\'s payload"}');
      await fire(request('disabled'), { env: { TOASTBELL_DISABLE: '1' } });
      await fire(`\uFEFF${JSON.stringify(request('marked'))}`);
      await expectShown('large', {}, { padding: 'x'.repeat(8 << 20) });
      await expectShown('held open', { holdStdin: true });
      await expectShown('last');
      assert.deepEqual(
        bodies(),
        ['first', 'marked', 'large', 'held open', 'last'].map((name) => `Run: ${name}`),
      );
      assert.match((await toastbell(['log'])).stdout, /input is empty[^]*input is not JSON[^]*nothing to tell/);
    });

    test('past 32 MB an event gives a plain notification', async (t) => {
      const { expectShown, fire, request, notifications } = await installed(t, { withCurl });
      await expectShown('first');
      await fire(request('huge', { padding: 'x'.repeat(33 << 20) }));
      const { title, body } = await waitFor(() => notifications()[1], 'the notification');
      assert.deepEqual([title, body], ['shop · Gemini CLI needs approval', 'Waiting for you in the terminal.']);
    });

    for (const [state, signal] of [
      ['dead', 'SIGKILL'],
      ['hung', 'SIGSTOP'],
    ]) {
      test(`a ${state} notifier is replaced, and the event shown`, async (t) => {
        const { expectShown, notifierPid } = await installed(t, { withCurl });
        await expectShown('before');
        const old = notifierPid();
        process.kill(old, signal);
        await expectShown('after');
        assert.equal(isRunning(old), false);
      });
    }
  });
}

describe('the notifier', needs('linux', 'curl'), () => {
  test("holds neither the agent's keys nor its folder, and is the user's alone", async (t) => {
    const { expectShown, notifierPid, toastbellHome } = await installed(t);
    await expectShown('first', { env: { GEMINI_API_KEY: 'hunter2', SOME_NAME: 'hunter2' } });
    assert.doesNotMatch(readFileSync(`/proc/${notifierPid()}/environ`, 'utf8'), /hunter2/);
    assert.equal(readlinkSync(`/proc/${notifierPid()}/cwd`), toastbellHome);
    const [socket] = readFileSync(join(toastbellHome, 'address'), 'utf8').split('\n');
    for (const path of [toastbellHome, socket]) assert.equal(statSync(path).mode & 0o077, 0, path);
  });

  test('works from a long home with quotes, Korean and a dollar in its name', async (t) => {
    const outer = makeSandbox(t);
    const env = { TOASTBELL_HOME: join(outer.root, `민수 O'Neil & $GEMINI_CWD ${'long '.repeat(20)}`) };
    const { expectShown, toastbell, home } = await installed(t, { env });
    await expectShown('cold');
    rmSync(join(env.TOASTBELL_HOME, 'bin', 'hook.cjs'));
    await expectShown('warm');
    assert.doesNotMatch(readFileSync(join(home, '.gemini/extensions/toastbell/hooks/hooks.json'), 'utf8'), /\$GEMINI/);
    await toastbell(['uninstall'], { env });
  });

  test('keeps secrets out of channels, and requests out of the log', async (t) => {
    const { fire, request, bodies, toastbellHome } = await installed(t);
    await fire(request('x', { details: { type: 'exec', command: 'deploy --password hunter2 --fast' } }));
    await waitFor(() => bodies().includes('Run: deploy --password ••• --fast'), 'the notification');
    const onceItHolds = async (name, words) =>
      (await waitFor(() => words.exec(readFileSync(join(toastbellHome, name), 'utf8')), name)).input;
    assert.doesNotMatch(await onceItHolds('sessions.json', /deploy/), /hunter2/);
    assert.doesNotMatch(await onceItHolds('events.log', /shown by the notification server/), /deploy/);
  });

  test('names the branch where two sessions share a project name', async (t) => {
    const { expectShown, notifications, root } = await installed(t);
    for (const branch of ['main', 'fix/tax']) {
      const cwd = join(root, branch, 'shop');
      mkdirSync(join(cwd, '.git'), { recursive: true });
      writeFileSync(join(cwd, '.git', 'HEAD'), `ref: refs/heads/${branch}\n`);
      await expectShown(branch, {}, { cwd });
    }
    const titles = notifications().map(({ title }) => title);
    assert.deepEqual(titles, ['shop · Gemini CLI needs approval', 'shop (fix/tax) · Gemini CLI needs approval']);
  });

  test('asks git for the branch of a reftable repository, whose HEAD is a placeholder', async (t) => {
    const { expectShown, notifications, fakeProgram, root } = await installed(t);
    for (const [name, git] of Object.entries({ one: 'echo main', two: 'echo fix/tax', three: 'exit 128' })) {
      const cwd = join(root, name, 'shop');
      mkdirSync(join(cwd, '.git'), { recursive: true });
      writeFileSync(join(cwd, '.git', 'HEAD'), 'ref: refs/heads/.invalid\n');
      fakeProgram('git', git);
      await expectShown(name, {}, { cwd });
    }
    const projects = notifications().map(({ title }) => title.split(' · ')[0]);
    assert.deepEqual(projects, ['shop', 'shop (fix/tax)', 'shop']);
  });

  test("the hook is silent with toastbell's files gone", async (t) => {
    const { fire, payload, toastbellHome } = await installed(t);
    rmSync(toastbellHome, { recursive: true });
    await fire(payload('after-agent-short'), {}, 'AfterAgent');
  });
});
