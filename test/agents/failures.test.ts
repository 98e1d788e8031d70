// Failed turns that no event reports, or that an event reports too early.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { timeline } from '../sessions/timeline.ts';
import { makeSandbox, needs, repoFile, waitFor } from '../rig/index.ts';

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

test('a failure that a file still tells of just after a prompt is that of the turn before', async () => {
  const { event, see, until, effects } = timeline();
  await event('a', 'done');
  await until(0.9);
  await see('a', { failure: { action: 'say', text: 'old' } });
  await event('a', 'prompt');
  await until(1.2);
  await see('a', { failure: undefined });
  await until(10);
  assert.deepEqual(effects(), ['0 show a sound', '0 withdraw a']);
});
