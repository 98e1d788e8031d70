import assert from 'node:assert/strict';
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { makeSandbox, needs, waitFor } from '../rig/index.ts';

async function installed(t) {
  const sandbox = makeSandbox(t);
  await sandbox.toastbell(['install']);
  const board = async () => JSON.parse((await sandbox.toastbell(['sessions', '--json'])).stdout);
  async function ask(project, more = {}) {
    await sandbox.hook(
      'Notification',
      sandbox.payload('notification-exec', { session_id: project, cwd: `/work/${project}`, ...more }),
    );
    await waitFor(async () => (await board()).some((row) => row.project === project), `${project} on the board`);
  }
  return { ...sandbox, board, ask };
}

describe('the board and snooze', needs('linux'), () => {
  test('the board survives the notifier, lines up Korean, and keeps to privacy.details', async (t) => {
    const { ask, toastbell, endNotifier, notifications } = await installed(t);
    await ask('가게');
    await endNotifier();
    await ask('blog');
    const { stdout } = await toastbell(['sessions']);
    assert.match(
      stdout,
      /^ID .*\n\w{6} {2}waiting .*Gemini CLI {2}가게 {5}(\(may .*\) )?Run: touch a\.txt\n.*Gemini CLI {2}blog {5}Run: /,
    );

    await toastbell(['config', 'set', 'privacy.details', 'false']);
    await ask('docs');
    assert.doesNotMatch((await toastbell(['sessions'])).stdout, /touch/);
    const { body } = await waitFor(
      () => notifications().find(({ title }) => title.startsWith('docs')),
      'its notification',
    );
    assert.equal(body, 'Waiting for you in the terminal.');
  });

  test('a snooze holds alerts, and `snooze off` says who waits', async (t) => {
    const { ask, toastbell, notifications } = await installed(t);
    for (const typed of ['soon', '14:30', '1,5h']) assert.equal((await toastbell(['snooze', typed])).code, 2, typed);
    assert.match((await toastbell(['snooze', '1h30m'])).stdout, /^Snoozed until /);
    await ask('shop');
    await ask('blog');
    assert.match((await toastbell(['log'])).stdout, /held by snooze/);
    await toastbell(['snooze', 'off']);
    await waitFor(() => notifications().length, 'the summary');
    assert.deepEqual(
      notifications().map(({ title, body }) => [title, body]),
      [['2 sessions are still waiting', 'shop · Gemini CLI needs approval\nblog · Gemini CLI needs approval']],
    );
  });

  test('with no title to read, the transcript tells of Esc, and /clear ends the old session', async (t) => {
    const { ask, root, server, board, hook, payload } = await installed(t);
    const transcript_path = join(root, 'chat.jsonl');
    appendFileSync(transcript_path, '');
    await ask('shop', { transcript_path, timestamp: new Date(Date.now() - 1000), details: { type: 'ask_user' } });
    appendFileSync(
      transcript_path,
      JSON.stringify({ timestamp: new Date(), type: 'info', content: 'Request cancelled.' }),
    );
    await waitFor(() => server.withdrawals() === 1, 'the withdrawal');
    await hook('SessionStart', payload('session-start-clear', { cwd: '/work/new' }));
    await waitFor(async () => (await board()).map(({ project }) => project).join() === 'new', 'the new session alone');
  });

  test('uninstall withdraws what is showing', async (t) => {
    const { ask, toastbell, server, notifications, toastbellHome } = await installed(t);
    await ask('shop');
    await waitFor(() => notifications().length, 'the notification');
    await toastbell(['uninstall']);
    assert.deepEqual([server.withdrawals(), existsSync(toastbellHome)], [1, false]);
  });

  test('a notifier that was started with no desktop takes that of a later caller', async (t) => {
    const { toastbell } = await installed(t);
    assert.match((await toastbell(['test'], { env: { DBUS_SESSION_BUS_ADDRESS: '' } })).stdout, /no desktop here/);
    assert.match((await toastbell(['test'])).stdout, /shown by the notification server/);
  });

  test('a list is taken as it is printed, or with commas and ~', async (t) => {
    const { toastbell, home } = makeSandbox(t);
    for (const [typed, list] of [
      ['["a,b","c"]', ['a,b', 'c']],
      ['a, ~/b', ['a', `${home}/b`]],
    ]) {
      await toastbell(['config', 'set', 'quiet.projects', typed]);
      assert.deepEqual(JSON.parse((await toastbell(['config', 'get', 'quiet.projects', '--json'])).stdout), list);
    }
  });

  test('`config list` hides push addresses', async (t) => {
    const { toastbell } = makeSandbox(t);
    await toastbell(['config', 'set', 'push.slack.url', 'http://127.0.0.1/hunter2']);
    assert.match((await toastbell(['config', 'get', 'push.slack.url'])).stdout, /hunter2/);
    for (const flags of [[], ['--json']]) {
      const { stdout } = await toastbell(['config', 'list', ...flags]);
      assert.match(stdout, /push\.slack\.url/);
      assert.doesNotMatch(stdout, /hunter2/);
    }
  });
});
