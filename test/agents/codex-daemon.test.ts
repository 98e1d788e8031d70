// The daemon's client, against a local server that plays what the real daemon sent.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { Daemon } from '../../src/agents/codex/daemon.ts';
import { codex } from '../../src/agents/codex/index.ts';
import { notificationWith, press } from '../rig/answering.ts';
import { askThroughHook, captured, requestIn, serve, THREAD, WORKING } from '../rig/codex-daemon.ts';
import { defer, makeSandbox, needs, tempFolder, waitFor } from '../rig/index.ts';

async function connect(t, open, results) {
  const home = tempFolder(t);
  const server = await serve(t, home, open, results);
  const daemon = new Daemon(home);
  const stop = daemon.follow(THREAD, () => {});
  defer(t, stop);
  const observe = () => daemon.observe(THREAD);
  assert.deepEqual(observe(), { state: 'working' });
  await waitFor(() => observe().task, 'the connection');
  const listed = async (count) => {
    await waitFor(() => observe().requests.length === count, `${count} requests`);
    return observe().requests.map(({ kind, detail }) => `${kind} ${detail.action} ${detail.text}`);
  };
  const offers = () => observe().requests.map(({ key }) => daemon.offerFor(THREAD, key));
  return { ...server, observe, listed, offers, stop };
}

describe("Codex's daemon", needs('linux'), () => {
  for (const [name, words] of [
    ['command', /^approval run mkdir -p build\d*$/],
    ['file-change', /^approval create notes3\.txt \(\+1\)$/],
    ['question', /^question say Which database\?$/],
    ['subagent', /^approval run mkdir -p build92$/],
  ]) {
    test(`lists a request, and never replies to it: ${name}`, async (t) => {
      const request = requestIn(name);
      const { threadId } = request.params;
      const resumed = captured('file-change')[0].result;
      const { heard, tell, listed } = await connect(t, [request], { 'thread/resume': resumed });
      assert.match((await listed(1))[0], words);
      tell('serverRequest/resolved', { threadId, requestId: request.id });
      await listed(0);
      tell('thread/status/changed', { threadId, status: WORKING });
      await waitFor(() => heard.at(-1).method === 'thread/unsubscribe', 'the thread to be let go');
      assert.equal(heard.at(-1).params.threadId, threadId);
      assert.equal(heard[0].params.clientInfo.name, 'toastbell');
      assert.ok(heard.every(({ method }) => method));
    });
  }

  test('keeps the second of two requests that read alike', async (t) => {
    const request = requestIn('command');
    const { tell, listed, observe } = await connect(t, [request, { ...request, id: 99 }]);
    await listed(2);
    const second = observe().requests[1];
    tell('serverRequest/resolved', { requestId: request.id });
    await listed(1);
    assert.deepEqual(observe().requests, [second]);
  });

  for (const name of ['command', 'subagent']) {
    test(`a new connection never drops a request that is still open: ${name}`, async (t) => {
      const first = await connect(t, [requestIn(name)]);
      await first.listed(1);
      const before = first.observe().requests;
      const home = tempFolder(t);
      await serve(t, home, [requestIn(name)]);
      const [daemon, seen] = [new Daemon(home), []];
      const look = () => seen.push(daemon.observe(THREAD, before));
      defer(t, daemon.follow(THREAD, look));
      look();
      await waitFor(() => seen.at(-1).task, 'its own list');
      for (const observation of seen) assert.deepEqual(observation.requests, before);
    });
  }

  test('a new connection drops a request that was answered meanwhile', async (t) => {
    const home = tempFolder(t);
    await serve(t, home);
    const daemon = new Daemon(home);
    defer(
      t,
      daemon.follow(THREAD, () => {}),
    );
    const before = [{ key: 'old', kind: 'approval', detail: { action: 'run', text: 'ls' } }];
    await waitFor(() => daemon.observe(THREAD, before).requests.length === 0, 'an empty list');
  });

  for (const [type, goal] of [['idle'], ['idle', { status: 'active' }], ['systemError']]) {
    test(`a new connection never takes a session at rest for working: ${type} ${goal?.status ?? ''}`, async (t) => {
      const home = tempFolder(t);
      const results = { 'thread/read': { thread: { name: 'Cart', status: { type } } }, 'thread/goal/get': { goal } };
      await serve(t, join(home, '.codex'), [], results);
      process.env.TOASTBELL_HOME = home;
      const session = {
        key: `codex:${THREAD}`,
        transcript: join(home, '.codex/sessions/2026/01/01/rollout.jsonl'),
        origin: { pid: process.pid, daemon: process.pid },
        turn: { isWorking: false },
        requests: [],
        observed: {},
        result: { isFinal: true },
      };
      const seen = [];
      const look = () => seen.push(codex.observe(session, ''));
      defer(t, codex.follow(session, look));
      look();
      await waitFor(() => seen.at(-1).task, 'the connection');
      assert.deepEqual(new Set(seen.map(({ state }) => state)), new Set(['idle']));
    });
  }

  test('lists a check of the user by its title', async (t) => {
    const params = { threadId: THREAD, mode: 'openai/userVerification', title: 'Confirm the order' };
    const { listed } = await connect(t, [{ id: 1, method: 'mcpServer/elicitation/request', params }]);
    assert.deepEqual(await listed(1), ['question say Confirm the order']);
  });

  test('lists a wait of an unknown kind without words', async (t) => {
    const { listed } = await connect(t, [{ id: 1, method: 'item/new', params: { threadId: THREAD } }]);
    assert.deepEqual(await listed(1), ['approval say ']);
  });

  test('works between the turns of a goal, and tells a failure in words', async (t) => {
    const error = { message: '{"error":{"message":"mock failure"}}' };
    const { tell, observe, heard } = await connect(t, [], { 'thread/turns/list': { data: [{ error }] } });
    tell('thread/goal/updated', { goal: { status: 'active' } });
    tell('thread/status/changed', { status: { type: 'idle' } });
    tell('thread/name/updated', { threadName: 'Renamed' });
    await waitFor(() => observe().task === 'Renamed', 'the name');
    assert.equal(observe().state, 'working');
    tell('thread/goal/updated', { goal: { status: 'complete' } });
    await waitFor(() => observe().state === 'idle', 'the end');
    tell('thread/status/changed', { status: { type: 'systemError' } });
    assert.equal((await waitFor(() => observe().failure, 'the failure')).text, 'mock failure');
    assert.ok(heard.every(({ method }) => method !== 'thread/resume'));
  });

  test('is left with the last session, and tells nothing once it has gone', async (t) => {
    const [left, lost] = [await connect(t), await connect(t)];
    left.stop();
    lost.hangUp();
    await waitFor(() => left.clients.size === 0 && lost.observe() === undefined, 'both ends');
  });

  for (const [isOn, words] of [
    [true, 'Which database?'],
    [false, 'Run: mkdir'],
  ]) {
    test(`with codex.daemon ${isOn}, the notifier believes ${isOn ? 'the daemon' : 'the hook'}`, async (t) => {
      const sandbox = makeSandbox(t);
      await sandbox.toastbell(['config', 'set', 'codex.daemon', `${isOn}`]);
      const { heard } = await askThroughHook(sandbox, [requestIn('question')]);
      const { body } = await waitFor(() => sandbox.notifications()[0], 'the notification');
      assert.ok(body.includes(words), body);
      assert.equal(heard.length > 0, isOn);
    });
  }
});

const repliesIn = (messages) => messages.filter(({ method }) => !method);

describe('answering Codex', needs('linux'), () => {
  async function offerFor(t, request, results) {
    const connection = await connect(t, [request], results);
    await connection.listed(1);
    const replies = () => waitFor(() => repliesIn(connection.heard)[0] && repliesIn(connection.heard), 'a reply');
    return { ...connection, offer: connection.offers()[0], replies };
  }

  for (const [name, answer, shown] of [
    ['command', { choice: 'allow' }, /mkdir -p build1.*A step\..*\/home\/dev\/shop/],
    ['file-change', { choice: 'allow' }, /notes3\.txt.*\+one/],
    ['mcp-tool', { choice: 'allow' }, /shop.*ping.*region.*north/],
    ['question', { choice: 'reply', replies: [['Postgres']] }, /Which database\?.*SQLite.*Postgres/],
  ]) {
    test(`sends the reply that the real daemon took: ${name}`, async (t) => {
      const results = { 'thread/resume': captured('file-change')[0].result };
      const { offer, replies } = await offerFor(t, requestIn(name), results);
      assert.match(JSON.stringify(offer), shown);
      offer.send(answer);
      assert.deepEqual(await replies(), repliesIn(captured(name, 'client')));
    });
  }

  test('a denial with words steers the turn first', async (t) => {
    const { item } = captured('deny-with-words').at(-1).params;
    const results = { 'thread/resume': { initialTurnsPage: { data: [{ items: [item] }] } } };
    const { offer, replies, heard } = await offerFor(t, requestIn('deny-with-words'), results);
    offer.send({ choice: 'deny', words: 'Use the out folder instead.' });
    await replies();
    const [steer, decline] = captured('deny-with-words', 'client').slice(-2);
    assert.deepEqual(heard.slice(-2), [{ ...steer, id: heard.at(-2).id }, decline]);
  });

  test('"always" saves the rule that it shows', async (t) => {
    const request = requestIn('command');
    const { offer, replies } = await offerFor(t, request);
    assert.equal(offer.rule, 'prefix_rule(pattern=["mkdir", "-p", "build1"], decision="allow") → rules/default.rules');
    offer.send({ choice: 'always' });
    assert.deepEqual(await replies(), [{ id: 0, result: { decision: request.params.availableDecisions[1] } }]);
  });

  test("a subagent's request, and an edit whose diff is unknown, are left to the terminal", async (t) => {
    for (const name of ['subagent', 'file-change']) assert.equal((await offerFor(t, requestIn(name))).offer, undefined);
  });

  test('only a plain command on this machine can be allowed at a glance', async (t) => {
    const request = requestIn('command');
    const offerWith = async (more) => (await offerFor(t, { ...request, params: { ...request.params, ...more } })).offer;
    assert.equal((await offerWith({ kind: 'command', environmentId: 'local' })).wholeText, 'mkdir -p build1');
    for (const more of [{ kind: 'writeStdin' }, { environmentId: 'staging' }]) {
      const { wholeText, parts } = await offerWith(more);
      assert.deepEqual([wholeText, JSON.parse(parts.at(-1).text)], [undefined, more]);
    }
    assert.equal(await offerWith({ kind: 'humanCommand' }), undefined);
    assert.equal(await offerWith({ availableDecisions: ['decline', 'cancel'] }), undefined);
  });

  test('a late Allow leaves the next request alone, even one with the same id', async (t) => {
    const request = requestIn('command');
    const { offer, offers, tell, send, listed, replies } = await offerFor(t, request);
    tell('serverRequest/resolved', { requestId: request.id });
    await listed(0);
    send({ ...request, params: { ...request.params, command: 'rm -r src' } });
    await listed(1);
    offer.send({ choice: 'allow' });
    offers()[0].send({ choice: 'deny' });
    assert.deepEqual(await replies(), [{ id: request.id, result: { decision: 'decline' } }]);
  });

  for (const [name, label] of [
    ['command', 'Allow'],
    ['question', 'Postgres'],
  ]) {
    test(`a notification's button reaches the daemon: ${label}`, async (t) => {
      const sandbox = makeSandbox(t);
      const { heard } = await askThroughHook(sandbox, [requestIn(name)]);
      press(sandbox, await notificationWith(sandbox, label), label);
      await waitFor(() => repliesIn(heard).length > 0, 'a reply');
      assert.deepEqual(repliesIn(heard), repliesIn(captured(name, 'client')));
    });
  }
});
