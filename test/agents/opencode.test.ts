// The installed plugin, told what the real OpenCode told its plugins.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { answer } from '../../src/agents/opencode/answer.ts';
import { hookIn, pluginText } from '../../src/agents/opencode/plugin.ts';
import { readLines } from '../real-agents/recording.ts';
import { labelsOf, notificationWith, press } from '../rig/answering.ts';
import { defer, makeSandbox, needs, repoFile, waitFor } from '../rig/index.ts';

const session = readLines(repoFile('test/payloads/opencode/session.jsonl'));
const typeOf = ({ hook, args }) => args[0].event?.type ?? hook;
const pluginIn = (home) => join(home, '.config/opencode/plugins/toastbell.js');

/** The calls of one turn: those up to its request, and the rest. */
function turnOf(task) {
  const start = session.findIndex((call) => call.args[1]?.parts?.[0].text === `task-${task}`);
  const end = session.findIndex((call, index) => index > start && typeOf(call) === 'chat.message');
  const calls = session.slice(start, end < 0 ? undefined : end);
  const split = calls.findIndex((call) => typeOf(call).endsWith('.asked')) + 1;
  return {
    asking: calls.slice(0, split),
    rest: calls.slice(split),
    request: calls[split - 1]?.args[0].event.properties,
  };
}

const HOST = `import { createInterface } from 'node:readline';
import { Toastbell } from './plugin.mjs';
const post = async (request) => console.log(JSON.stringify(request));
const hooks = await Toastbell({ client: { _client: { post } }, directory: process.cwd() });
for await (const line of createInterface(process.stdin)) {
  const { hook, args } = JSON.parse(line);
  await hooks[hook]?.(...args);
}`;

/** A stand-in for OpenCode. Its terminal interface runs plugins in worker.js. */
async function startHost(t, { entry = 'worker.js', env = {} } = {}) {
  const sandbox = makeSandbox(t);
  await sandbox.toastbell(['install', '--agent', 'opencode']);
  const files = {
    'plugin.mjs': readFileSync(pluginIn(sandbox.home)),
    'package.json': '{"type":"module"}',
    [entry]: HOST,
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(sandbox.bin, name), content);
  const host = spawn(process.execPath, [join(sandbox.bin, entry)], {
    cwd: sandbox.project,
    env: { ...sandbox.env, ...env },
  });
  defer(t, () => void host.kill());
  let output = '';
  for (const stream of [host.stdout, host.stderr]) stream.on('data', (chunk) => (output += chunk));
  return {
    sandbox,
    output: () => output,
    play: (calls) => host.stdin.write(calls.map((call) => `${JSON.stringify(call)}\n`).join('')),
    shows: (body) => waitFor(() => sandbox.server.showing().find((one) => one.body.includes(body)), body),
    end: () => new Promise((resolve) => host.on('close', resolve).stdin.end()),
  };
}

describe("OpenCode's plugin", needs('linux'), () => {
  test('tells of requests, results and failures, and posts an answer to the request that was shown', async (t) => {
    const { sandbox, play, shows, output } = await startHost(t);
    const [edit, deny, ask] = ['edit', 'deny', 'ask'].map(turnOf);
    play(edit.asking);
    await shows('Edit: ');
    play(edit.rest.slice(0, edit.rest.findIndex((call) => typeOf(call) === 'permission.replied') + 1));
    await waitFor(() => sandbox.server.showing().length === 0, 'the withdrawal');

    for (const [turn, label] of [
      [deny, 'Allow'],
      [ask, 'Postgres'],
    ]) {
      const before = output();
      play(turn.asking);
      press(sandbox, await notificationWith(sandbox, label), label);
      await waitFor(() => output() !== before, 'the reply');
      play(turn.rest);
      await shows('All done.');
    }
    assert.deepEqual(
      output()
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
      [
        { url: `/permission/${deny.request.id}/reply`, body: { reply: 'once' } },
        { url: `/question/${ask.request.id}/reply`, body: { answers: [['Postgres']] } },
      ],
    );
    play(turnOf('fail').rest);
    assert.match((await shows('mock failure')).title, /OpenCode failed/);
  });

  test('a refusal is no "finished" where the provider says "stop" after a call', async (t) => {
    const { sandbox, play, shows } = await startHost(t);
    const { asking, request } = turnOf('deny');
    const told = (type, more) => ({
      hook: 'event',
      args: [{ event: { type, properties: { sessionID: request.sessionID, ...more } } }],
    });
    const part = (more) => told('message.part.updated', { part: { sessionID: request.sessionID, ...more } });
    play(asking);
    await shows('Run: mkdir deny');
    play([part({ type: 'tool' }), part({ type: 'step-finish', reason: 'stop' })]);
    play([told('session.status', { status: { type: 'idle' } })]);
    const lastEvent = async () => /\b(interrupt|done)\b/.exec((await sandbox.toastbell(['log'])).stdout)?.[1];
    assert.equal(await waitFor(lastEvent, "the turn's end"), 'interrupt');
  });

  test('"toastbell test" shows its sample request', async (t) => {
    const { toastbell } = makeSandbox(t);
    await toastbell(['install', '--agent', 'opencode']);
    const { words } = JSON.parse((await toastbell(['test', 'approval', '--agent', 'opencode', '--json'])).stdout);
    assert.deepEqual([words.title, words.body], ['Test: shop · OpenCode needs approval', 'Run: npm test']);
  });

  test('gives an unattended run no buttons', async (t) => {
    const { sandbox, play, shows } = await startHost(t, { entry: 'index.js' });
    play(turnOf('deny').asking);
    await shows('Run: mkdir deny');
    await sleep(1000);
    assert.deepEqual(sandbox.notifications().map(labelsOf), [['Snooze 30 min']]);
  });

  test('does nothing under TOASTBELL_DISABLE', async (t) => {
    const { sandbox, play, end } = await startHost(t, { env: { TOASTBELL_DISABLE: '1' } });
    play(session);
    assert.equal(await end(), 0);
    await sleep(1000);
    assert.deepEqual([sandbox.notifierPid(), sandbox.notifications()], [undefined, []]);
  });

  test("survives malformed events and the loss of toastbell's files", async (t) => {
    const { sandbox, play, end, output } = await startHost(t);
    rmSync(join(sandbox.toastbellHome, 'bin'), { recursive: true });
    const malformed = session.map((call) => ({ hook: call.hook, args: [{ event: { type: typeOf(call) } }] }));
    play([...malformed, ...session, ...turnOf('deny').asking]);
    assert.deepEqual([await end(), output()], [0, '']);
  });

  test("leaves a user's file of the same name, even one that calls toastbell", async (t) => {
    const { toastbell, home } = makeSandbox(t);
    const [file, theirs] = [
      pluginIn(home),
      'export const Mine = async ({ $ }) => ({ event: () => $`toastbell send` });',
    ];
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, theirs);
    const { stdout, stderr } = await toastbell(['install', '--agent', 'opencode']);
    assert.match(stdout + stderr, /is not toastbell's/);
    await toastbell(['uninstall']);
    assert.equal(readFileSync(file, 'utf8'), theirs);

    rmSync(file);
    await toastbell(['install', '--agent', 'opencode']);
    assert.ok(existsSync(file));
    await toastbell(['uninstall', '--agent', 'opencode']);
    assert.ok(!existsSync(file));
  });
});

test('a Windows path reaches the plugin whole', () => {
  const hook = ["C:\\Users\\O'Neil ${x} 김\\toastbell\\bin\\node.exe", 'C:\\new\\bin\\hook.cjs', 'opencode'];
  assert.deepEqual(hookIn(pluginText(hook)), hook);
});

test('what cannot be shown whole or answered safely has no Allow', () => {
  const offer = (payload) => answer.ofHook(payload, { env: {} });
  const [{ request }, input] = [turnOf('always'), { command: 'touch first' }];
  assert.equal(offer({ request, input }).wholeText, 'touch first');
  assert.equal(offer({ request, input }).rule, 'bash(touch *) → until OpenCode is restarted');
  assert.equal(offer({ request, input: { ...input, workdir: 'other' } }).wholeText, undefined);
  assert.equal(offer({ request }), undefined);
  assert.equal(offer({ request, input, subagent: 'child' }), undefined);
  const [question] = turnOf('ask').request.questions;
  assert.equal(offer({ request: { questions: [{ ...question, custom: false }] } }), undefined);
});
