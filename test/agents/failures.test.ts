// Failed turns that no event reports, or that an event reports too early.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { copilot } from '../../src/agents/copilot/index.ts';
import { logOf } from '../../src/agents/copilot/session-log.ts';
import { timeline } from '../sessions/timeline.ts';
import { makeSandbox, needs, repoFile, tempFolder, waitFor } from '../rig/index.ts';

const read = (path) => readFileSync(repoFile('test/payloads', path), 'utf8');

test("a model's error in Codex's transcript is shown, with its secrets masked", needs('linux'), async (t) => {
  const { toastbell, run, root, toastbellHome, notifications } = makeSandbox(t);
  await toastbell(['install', '--agent', 'codex']);
  const [transcript_path, key] = [join(root, 'rollout.jsonl'), `sk-${'a1B2'.repeat(12)}`];
  writeFileSync(transcript_path, read('logs/codex-error.jsonl').replace('mock failure', `Wrong key ${key}`));
  const input = JSON.stringify({ ...JSON.parse(read('codex/prompt.json')), transcript_path });
  await run('/bin/sh', [`${toastbellHome}/bin/hook.sh`, 'codex', 'UserPromptSubmit', `${process.pid}`], { input });
  const { title, body } = await waitFor(() => notifications()[0], 'the notification');
  assert.equal(title, 'shop · Codex failed');
  assert.match(body, /^Wrong key .+\nTook/);
  assert.ok(!body.includes(key));
});

test('a failure that a file still tells of just after a prompt is that of the turn before', () => {
  const { event, see, until, effects } = timeline();
  event('a', 'done');
  until(0.9);
  see('a', { failure: { action: 'say', text: 'old' } });
  event('a', 'working', { startsTurn: true, request: undefined });
  // Another session's request makes the rules look at once.
  event('b', 'approval');
  until(1.2);
  see('a', { failure: undefined });
  until(10);
  assert.deepEqual(effects, ['0 show a sound', '0 withdraw a', '0 show b sound']);
});

test("where Copilot keeps a log, only an error that has ended the session's own turn is a failure", (t) => {
  process.env.COPILOT_HOME = tempFolder(t);
  const payload = JSON.parse(read('copilot/error.json'));
  const transcript = logOf(payload.sessionId);
  const kinds = () =>
    ['errorOccurred', 'sessionEnd'].map((event) => copilot.translate(event, { ...payload, reason: 'error' })?.kind);
  assert.deepEqual(kinds(), ['failed', 'end']);
  mkdirSync(dirname(transcript), { recursive: true });
  assert.deepEqual(kinds(), [undefined, 'failed']);

  const [start, error] = [{ type: 'assistant.turn_start' }, { type: 'session.error', data: { message: '400 no' } }];
  for (const [records, expected] of [
    [[start], undefined],
    [[start, error], '400 no'],
    [[error, start], undefined],
    [[error, { type: 'user.message' }], undefined],
    [[start, { ...error, agentId: '1' }], undefined],
  ]) {
    writeFileSync(transcript, records.map((record) => JSON.stringify(record)).join('\n'));
    assert.equal(copilot.failure({ transcript }), expected);
  }
});
