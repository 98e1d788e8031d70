import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { startClock } from '../../src/notifier/clock.ts';
import { needs, waitFor } from '../rig/index.ts';
import { installed } from './installed.ts';

const board = async ({ toastbell }) => JSON.parse((await toastbell(['sessions', '--json'])).stdout);

test("the notifier's clock ignores the system's being set back, also across a restart", (t) => {
  const now = startClock();
  const [before, wall] = [now(), Date.now()];
  t.mock.method(Date, 'now', () => wall - 3600_000);
  assert.ok(now() >= before);
  assert.ok(startClock(before)() >= before);
});

describe('the notifier and its sessions', needs('linux', 'curl'), () => {
  test('an event that was acknowledged survives a kill straight after', async (t) => {
    const { fire, request, expectShown, notifierPid, bodies } = await installed(t);
    await expectShown('first');
    for (let round = 0; round < 10; round++) {
      const hook = `"$TOASTBELL_HOME/bin/hook.sh" gemini Notification $PPID >/dev/null`;
      await fire(request(`doomed ${round}`), { command: `sh ${hook}; kill -9 ${notifierPid()}` });
      await expectShown(`next ${round}`);
      await waitFor(() => bodies().includes(`Run: doomed ${round}`), 'the acknowledged event');
    }
  });

  test('a "go there" that fails is no visit, and dismiss and mute take a project', async (t) => {
    const box = await installed(t);
    const { fire, payload, toastbell, bodies } = box;
    await fire(payload('after-agent-short'), {}, 'AfterAgent');
    await waitFor(() => bodies().length === 1, 'the result');
    assert.equal((await toastbell(['focus', 'shop'])).code, 1);
    assert.equal((await board(box))[0].request, 'Done. The tests pass.');
    assert.equal((await toastbell(['dismiss', 'Shop'])).stdout, '√ shop: dismissed\n');
    assert.equal((await board(box))[0].request, '');

    await toastbell(['mute', 'shop']);
    await fire(payload('after-agent-short', { prompt_response: '[no response text]' }), {}, 'AfterAgent');
    await waitFor(async () => /held by mute/.test((await toastbell(['log'])).stdout), 'the hold');
    assert.match((await toastbell(['sessions'])).stdout, /failed .* \(muted\)/);
    assert.equal(bodies().length, 1);
  });

  test('a worktree is named after its repository', async (t) => {
    const { run, root, expectShown, notifications } = await installed(t);
    const git = 'git -c user.name=t -c user.email=t@example.invalid';
    await run('sh', ['-c', `git init -q && ${git} commit -q --allow-empty -m a && git worktree add -q ../fix-cart`]);
    await expectShown('make', {}, { cwd: join(root, 'fix-cart') });
    assert.equal(notifications()[0].title, 'shop · Gemini CLI needs approval');
  });
});
