import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { observe } from '../../src/agents/codex/observe.ts';
import { translate } from '../../src/agents/codex/translate.ts';
import { defer, needs, tempFolder } from '../rig/index.ts';

function after(t, records, event, payload = {}) {
  const transcript_path = join(tempFolder(t), 'rollout.jsonl');
  writeFileSync(transcript_path, records.map((one) => `${JSON.stringify({ payload: one })}\n`).join(''));
  return translate(event, { session_id: 'a', cwd: '/home/dev/shop', transcript_path, ...payload });
}
const started = (turn_trigger, collaboration_mode_kind = 'default') => ({
  type: 'task_started',
  turn_attribution: { turn_trigger },
  collaboration_mode_kind,
});

test('a plan is the result of its own turn alone', (t) => {
  const planned = [started('user', 'plan'), { type: 'item_completed', item: { type: 'Plan', text: '# Add a cart\n' } }];
  assert.deepEqual(after(t, planned, 'Stop').detail, { action: 'plan', text: 'Add a cart' });
  assert.equal(after(t, [...planned, started('user')], 'Stop').detail.action, 'answer');
});

test('a question is asked in Plan mode alone', (t) => {
  const call = { tool_name: 'request_user_input', tool_input: { questions: [{ question: 'Which?' }] } };
  const kinds = ['plan', 'default'].map((mode) => after(t, [started('user', mode)], 'PreToolUse', call)?.kind);
  assert.deepEqual(kinds, ['question', undefined]);
});

test("a session's end tells the failure of a script's run, and not again that of a person's", (t) => {
  const failed = { type: 'task_complete', error: { message: 'mock failure' } };
  const kinds = ['exec', 'user'].map((trigger) => after(t, [started(trigger), failed], 'SessionEnd').kind);
  assert.deepEqual(kinds, ['failed', 'end']);
});

test('the job that tidies memories never shows', (t) => {
  const job = { transcript_path: null, cwd: '/home/dev/.codex/memories_v2' };
  assert.equal(after(t, [], 'UserPromptSubmit', job), undefined);
  assert.equal(after(t, [], 'UserPromptSubmit', { transcript_path: null }).kind, 'prompt');
});

test('with no daemon and no title, the start of a command answers one request for it', needs('linux'), async (t) => {
  const before = Date.now() - 5000;
  const script = 'echo "it runs"; read _';
  const agent = spawn('/bin/sh', ['-c', '/bin/sh -c "$0"; :', script]);
  defer(t, () => void agent.stdin.end());
  await once(agent.stdout, 'data');
  const shown = (texts, at = before, origin = { pid: agent.pid }) => {
    const requests = texts.map((text, key) => ({ key, at, standing: 'open', detail: { action: 'run', text } }));
    const { state, answered } = observe({ key: 'codex:a', origin, requests }, '');
    return [state, answered];
  };
  assert.deepEqual(shown([script]), [undefined, [0]]);
  assert.deepEqual(shown(['cd shop && CI=1 read _']), [undefined, [0]]);
  assert.deepEqual(shown([script, script]), ['waiting', [0]]);
  assert.deepEqual(shown(['npm test']), [undefined, []]);
  assert.deepEqual(shown([script], Date.now() + 5000), ['waiting', []]);
  assert.deepEqual(shown([script], before, { pid: agent.pid, daemon: 1 }), [undefined, undefined]);
});

test("a review's answer is read from its own transcript, while it is new", (t) => {
  const [thread, other] = ['1', '2'].map((digit) => digit.repeat(36));
  const answerIn = (id, payload, age = 0) => {
    const transcript = join(tempFolder(t), `rollout-${id}.jsonl`);
    writeFileSync(transcript, JSON.stringify({ timestamp: new Date(Date.now() - age), payload }));
    return observe({ key: `codex:${thread}`, transcript, origin: {}, requests: [] }, '').answer?.text;
  };
  const complete = { type: 'task_complete', last_agent_message: '{"overall_explanation":"No faults."}' };
  assert.equal(answerIn(other, complete, -60_000), 'No faults.');
  assert.equal(answerIn(other, complete, 60_000), undefined);
  assert.equal(answerIn(other, { type: 'turn_aborted' }), undefined);
  assert.equal(answerIn(thread, complete), undefined);
});
