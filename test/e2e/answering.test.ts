import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { call } from '../../src/transport/calls.ts';
import { bash, labelsOf, notificationWith, press, pressUntilTaken, startStandInClaude } from '../rig/answering.ts';
import { followAsPage } from '../rig/as-page.ts';
import { makeSandbox, needs, repoFile, waitFor } from '../rig/index.ts';

const recorded = (name) => JSON.parse(readFileSync(repoFile(`test/payloads/claude-answers/${name}.json`), 'utf8'));

const childrenOf = (pid) => readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g).map(Number);

const isAtRest = ({ toastbellHome }) =>
  JSON.parse(readFileSync(join(toastbellHome, 'sessions.json'), 'utf8')).underWay.length === 0;

async function assertSilent(request) {
  const { code, stdout, stderr } = await request.ended();
  assert.deepEqual({ code, stdout, stderr }, { code: 0, stdout: '', stderr: '' });
}

test("a notification's Allow and Deny reach the hook that waits", needs('linux'), async (t) => {
  const sandbox = makeSandbox(t);
  const claude = await startStandInClaude(sandbox);
  const decisions = { Allow: { behavior: 'allow' }, Deny: { behavior: 'deny', message: 'The user has denied this.' } };
  /** Gives the number of notifications that the request has made. */
  async function answerWith(label) {
    const before = sandbox.notifications().length;
    const request = claude.ask(bash('npm test'));
    const shown = await notificationWith(sandbox, label);
    assert.deepEqual([shown.body, ...labelsOf(shown)], ['Run: npm test', 'Allow', 'Deny', 'Snooze 30 min']);
    press(sandbox, shown, label);
    assert.deepEqual(await request.decision(), decisions[label]);
    await waitFor(() => sandbox.server.showing().length === 0, 'the withdrawal');
    return sandbox.notifications().length - before;
  }
  const counts = [await answerWith('Allow'), await answerWith('Deny')];
  // The notifier waits only so long for a hook, so on a busy machine some requests get their buttons late.
  while (!counts.includes(1) && counts.length < 10) counts.push(await answerWith('Allow'));
  assert.ok(counts.includes(1), 'Every request was first shown without its buttons.');
  const { stdout } = await sandbox.toastbell(['log']);
  assert.match(stdout, /allow, from the notification[^]*deny, from the notification/);
  assert.doesNotMatch(stdout, /npm test/);
});

test(
  'the hook prints each decision that the real Claude Code took, and no token is kept',
  needs('linux'),
  async (t) => {
    const sandbox = makeSandbox(t);
    sandbox.env.TOASTBELL_TRACE = join(sandbox.root, 'trace');
    const claude = await startStandInClaude(sandbox);
    const review = followAsPage(sandbox);
    const [tokens, written] = [[], []];
    const readAll = () =>
      readdirSync(sandbox.root, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile() && !entry.parentPath.endsWith('bin'))
        .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'));
    for (const [name, choice, typed, rule] of [
      ['allow', 'allow'],
      ['deny', 'deny', { words: 'Use the out folder instead.' }],
      ['always-allow', 'always', {}, 'Bash(npm run *) → .claude/settings.local.json'],
      ['question', 'reply', { replies: [['DuckDB, typed by me'], ['Cache', 'Search']] }],
      ['plan', 'allow'],
    ]) {
      const { stdin, stdout } = recorded(name);
      const request = claude.ask(stdin);
      const shown = await review();
      assert.equal(shown.rule, rule);
      tokens.push(...shown.buttons.map(({ token }) => token));
      written.push((await sandbox.toastbell(['sessions', '--json'])).stdout, ...(await waitFor(readAll, 'the files')));
      const { token } = shown.buttons.find((button) => button.choice === choice);
      assert.equal(await call('press', { token, ...typed }), 'sent');
      assert.deepEqual(JSON.parse((await request.ended()).stdout), stdout);
      assert.equal(await call('press', { token, ...typed }), 'stale');
      await waitFor(() => sandbox.server.showing().length === 0, 'the withdrawal');
    }
    written.push((await sandbox.toastbell(['log', '--json'])).stdout, ...(await waitFor(readAll, 'the files')));
    assert.ok(written.some((text) => text.includes('from the page')));
    for (const secret of [...tokens, 'toastbell://answer']) assert.ok(!written.some((text) => text.includes(secret)));
  },
);

test('the terminal wins a race, and the button says that it answered nothing', needs('linux'), async (t) => {
  const sandbox = makeSandbox(t);
  const claude = await startStandInClaude(sandbox);
  const request = claude.ask(bash('npm test'));
  const shown = await notificationWith(sandbox, 'Allow');
  // The notification stays up while the server takes no calls.
  const resume = sandbox.server.hang();
  claude.answerInTerminal();
  await assertSilent(request);
  press(sandbox, shown, 'Allow');
  resume();
  await waitFor(() => sandbox.notifications().some(({ title }) => title === 'Nothing was answered'), 'the message');
});

test('a late Allow leaves alone the request whose notification has taken its place', needs('linux'), async (t) => {
  const sandbox = makeSandbox(t);
  const claude = await startStandInClaude(sandbox);
  const first = claude.ask(bash('npm test'));
  const old = await notificationWith(sandbox, 'Allow');
  // The second comes while the first is up, so the notification is replaced and never withdrawn.
  const second = claude.ask(bash('rm -r src'), { showsDialog: false });
  await notificationWith(sandbox, 'Review');
  claude.endTool(bash('npm test'));
  await assertSilent(first);
  const current = await waitFor(async () => {
    const shown = await notificationWith(sandbox, 'Allow');
    return shown.body === 'Run: rm -r src' && shown;
  }, 'the next request');
  assert.equal(current.number, old.number);
  press(sandbox, old, 'Allow');
  await waitFor(() => sandbox.notifications().some(({ title }) => title === 'Nothing was answered'), 'the message');
  assert.ok(second.isWaiting());
  press(sandbox, current, 'Deny');
  assert.equal((await second.decision()).behavior, 'deny');
});

for (const [cause, act] of Object.entries({
  'a dismissal': ({ toastbell }) => toastbell(['dismiss']),
  'a snooze': (sandbox, shown) => press(sandbox, shown, 'Snooze 30 min'),
  'a notification that expires': ({ server }, shown) => server.expire(shown),
})) {
  test(`${cause} answers nothing`, needs('linux'), async (t) => {
    const sandbox = makeSandbox(t);
    const claude = await startStandInClaude(sandbox);
    const request = claude.ask(bash('npm test'));
    await act(sandbox, await notificationWith(sandbox, 'Allow'));
    await waitFor(() => sandbox.server.showing().length === 0, 'the notification to go');
    await sleep(300);
    claude.answerInTerminal();
    await assertSilent(request);
  });
}

for (const [cause, act] of Object.entries({
  "the notifier's stop, as for an upgrade": ({ notifierPid }) => process.kill(notifierPid()),
  'an uninstall': ({ toastbell }) => toastbell(['uninstall']),
  'answer.enabled false': ({ toastbell }) => toastbell(['config', 'set', 'answer.enabled', 'false']),
})) {
  test(`a waiting hook ends in silence on ${cause}`, needs('linux'), async (t) => {
    const sandbox = makeSandbox(t);
    const request = (await startStandInClaude(sandbox)).ask(bash('npm test'));
    await notificationWith(sandbox, 'Allow');
    assert.ok(request.isWaiting());
    const pid = sandbox.notifierPid();
    await act(sandbox);
    await assertSilent(request);
    // A hook that had started a notifier would have left one of these.
    assert.ok(!existsSync(join(sandbox.toastbellHome, 'starting')));
    assert.ok([pid, undefined].includes(sandbox.notifierPid()));
  });
}

test('a waiting hook replaces a killed notifier, and has its buttons again in silence', needs('linux'), async (t) => {
  const sandbox = makeSandbox(t);
  const request = (await startStandInClaude(sandbox)).ask(bash('npm test'));
  await notificationWith(sandbox, 'Allow');
  await waitFor(() => sandbox.calls('paplay').length === 1 && isAtRest(sandbox), 'the alert to be stored as shown');
  await sandbox.endNotifier();
  assert.deepEqual(await pressUntilTaken(sandbox, 'Allow', request), { behavior: 'allow' });
  assert.equal(sandbox.calls('paplay').length, 1);
});

test('a waiting hook gives up on a notifier that keeps dying', needs('linux'), async (t) => {
  const sandbox = makeSandbox(t);
  const request = (await startStandInClaude(sandbox)).ask(bash('npm test'));
  const { server } = sandbox;
  const isOffered = () => server.showing().some((one) => server.isHeard(one) && labelsOf(one).includes('Allow'));
  for (let kills = 0; kills < 4; kills++) {
    await waitFor(isOffered, `the buttons after ${kills} kills`);
    await sandbox.endNotifier();
    await waitFor(() => !isOffered(), 'the connection to end');
  }
  await assertSilent(request);
});

test('turning privacy.details off takes the request out of a notification that is up', needs('linux'), async (t) => {
  const sandbox = makeSandbox(t);
  (await startStandInClaude(sandbox)).ask(bash('npm test'));
  await notificationWith(sandbox, 'Allow');
  await sandbox.toastbell(['config', 'set', 'privacy.details', 'false']);
  const shown = await notificationWith(sandbox, 'Review');
  assert.doesNotMatch(shown.body, /npm test/);
  assert.deepEqual([sandbox.server.showing().length, sandbox.calls('paplay').length], [1, 1]);
});

test('a No that ends the hook first brings no second notification', needs('linux'), async (t) => {
  const sandbox = makeSandbox(t);
  const claude = await startStandInClaude(sandbox);
  for (const isAnswered of [true, false]) {
    const request = claude.ask(bash('npm test'));
    await notificationWith(sandbox, 'Allow');
    const { length } = sandbox.notifications();
    for (const shell of childrenOf(claude.pid)) for (const hook of childrenOf(shell)) process.kill(hook);
    await request.ended();
    await sleep(100);
    if (!isAnswered) break;
    claude.answerInTerminal();
    await waitFor(() => sandbox.server.showing().length === 0, 'the withdrawal');
    assert.equal(sandbox.notifications().length, length);
  }
  // Where the dialog stays up after all, the buttons go.
  await waitFor(() => `${sandbox.server.showing().map(labelsOf)}` === 'Snooze 30 min', 'the buttons to go');
});

test('after a snooze, a request has its buttons again once it is shown by itself', needs('linux'), async (t) => {
  const sandbox = makeSandbox(t);
  const shop = await startStandInClaude(sandbox);
  const blog = await startStandInClaude(sandbox, { project: join(sandbox.root, 'blog') });
  await sandbox.toastbell(['snooze', '10m']);
  const [request] = [shop.ask(bash('npm test')), blog.ask(bash('npm run build'))];
  const heldCount = async () => (await sandbox.toastbell(['log'])).stdout.match(/held by snooze/g)?.length;
  await waitFor(async () => (await heldCount()) === 2, 'both to be held');
  await sandbox.toastbell(['snooze', 'off']);
  const summary = await waitFor(() => sandbox.server.showing().find(({ body }) => body.includes('\n')), 'the summary');
  assert.deepEqual(labelsOf(summary), ['Snooze 30 min']);
  blog.answerInTerminal();
  const shown = await notificationWith(sandbox, 'Allow');
  assert.equal(shown.body, 'Run: npm test');
  press(sandbox, shown, 'Allow');
  assert.deepEqual(await request.decision(), { behavior: 'allow' });
});

test('a hook gives up where no dialog appears', needs('linux'), async (t) => {
  const sandbox = makeSandbox(t);
  await assertSilent((await startStandInClaude(sandbox)).ask(bash('npm test'), { showsDialog: false }));
  assert.deepEqual(sandbox.notifications(), []);
});

for (const [name, { payload = bash('npm test'), env, isOff }] of Object.entries({
  'a subagent': { payload: recorded('subagent').stdin },
  'an unattended run': { env: { CLAUDE_CODE_SESSION_ATTENDED: '0' } },
  'a script': { env: { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' } },
  'any request with answer.enabled false': { isOff: true },
})) {
  test(`there is no wait and no button for ${name}`, needs('linux'), async (t) => {
    const sandbox = makeSandbox(t);
    if (isOff) await sandbox.toastbell(['config', 'set', 'answer.enabled', 'false']);
    await assertSilent((await startStandInClaude(sandbox, { env })).ask(payload));
    await notificationWith(sandbox, 'Snooze 30 min');
    assert.deepEqual(new Set(sandbox.notifications().flatMap(labelsOf)), new Set(['Snooze 30 min']));
  });
}

test('a request that starts the notifier can be answered', needs('linux'), async (t) => {
  const sandbox = makeSandbox(t);
  const claude = await startStandInClaude(sandbox);
  function allowIfShown() {
    const shown = sandbox.server.showing().find((one) => labelsOf(one).includes('Allow'));
    if (shown) press(sandbox, shown, 'Allow');
  }
  // On a slow machine the hook may give up before the notifier is there, so it gets more tries.
  const decision = await waitFor(async () => {
    claude.answerInTerminal();
    await waitFor(() => sandbox.server.showing().length === 0, 'the last try to go');
    await sandbox.endNotifier();
    const request = claude.ask(bash('npm test'));
    await waitFor(() => !request.isWaiting() || allowIfShown(), 'the hook to end', { interval: 700 });
    return request.decision();
  }, 'an answer');
  assert.deepEqual(decision, { behavior: 'allow' });
});
