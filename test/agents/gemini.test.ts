import assert from 'node:assert/strict';
import { appendFileSync, mkdirSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gemini } from '../../src/agents/gemini/index.ts';
import { english } from '../../src/message/phrases.ts';
import { tidyDetail } from '../../src/message/tidy.ts';
import { wordsFor } from '../../src/message/wording.ts';
import { NO_DETAIL } from '../../src/sessions/session.ts';
import { payload, tempFolder } from '../rig/index.ts';

function wordsOf(name, overrides = {}) {
  const { kind, detail, turnMs } = gemini.translate('', payload(name, overrides));
  const subject = { kind, project: '', agent: 'It', details: [detail ? tidyDetail(detail) : NO_DETAIL], turnMs };
  return Object.values(wordsFor(subject, english)).filter(Boolean).join(' | ');
}

const expected = {
  'notification-exec-chained': 'It needs approval | Run: touch deps.lock && mkdir -p build',
  'notification-exec-multiline': `It needs approval | Run: cat > notes.txt <<'EOF' ⏎ Release 1.2 ⏎ - fix "cart" totals & <tax> ⏎ EOF ⏎ wc -l notes.txt`,
  'notification-edit-new': 'It needs approval | Create: src/cart.ts (+3)',
  'notification-edit-replace': 'It needs approval | Edit: src/cart.ts (+1 −1)',
  'notification-mcp': 'It needs approval | Use tool: tickets › create_ticket',
  'notification-info': 'It needs approval | Fetch: https://example.com/guide',
  'notification-ask-user': 'It has a question | Waiting for your answer in the terminal.',
  'notification-exit-plan-mode': 'It needs approval | Approve the plan',
  'notification-sandbox-expansion': 'It needs approval | Widen the sandbox',
  'after-agent-markdown': 'It finished | All 12 tests pass. Should I also update the changelog?',
  'after-agent-korean-emoji': 'It finished | 테스트 12개가 모두 통과했습니다 🎉 👩‍💻 배포할까요?',
  'after-agent-no-text': 'It failed | The turn ended with an error.',
};
for (const [name, words] of Object.entries(expected)) test(name, () => assert.equal(wordsOf(name), words));

test('a Windows path is shortened inside the project only, and dashes in a line are content', () => {
  const edit = (filePath) => ({
    cwd: 'C:\\作業',
    details: {
      type: 'edit',
      filePath,
      originalContent: 'x',
      fileDiff: '--- a\n+++ a\n@@ -1 +1,2 @@\n--- x\n+++y\n+z\n',
    },
  });
  assert.equal(
    wordsOf('notification-exec', edit('C:\\作業\\src\\a.ts')),
    'It needs approval | Edit: src\\a.ts (+2 −1)',
  );
  assert.equal(wordsOf('notification-exec', edit('C:\\a.ts')), 'It needs approval | Edit: C:\\a.ts (+2 −1)');
});

test('a request of an unknown or broken kind still alerts', () => {
  const details = { type: 'new', title: 'Confirm Skill', prompt: 'Use it?' };
  assert.equal(wordsOf('notification-exec', { details }), 'It needs approval | Confirm Skill: Use it?');
  assert.equal(wordsOf('notification-exec', { details: 7 }), 'It needs approval | Waiting for you in the terminal.');
});

test("the question and the turn's length come from the end of a transcript of any size", (t) => {
  const transcript_path = join(tempFolder(t), 'chat.jsonl');
  writeFileSync(transcript_path, '');
  truncateSync(transcript_path, 100 << 20);
  const append = (time, record) =>
    appendFileSync(transcript_path, `\n${JSON.stringify({ timestamp: `2027-01-02T${time}Z`, ...record })}`);
  append('03:26:18.295', { type: 'user', content: [{ text: 'go' }] });
  append('03:27:00', { type: 'user', content: [{ functionResponse: { output: '한'.repeat(200_000) } }] });
  append('03:27:01', {
    type: 'gemini',
    toolCalls: [{ name: 'ask_user', args: { questions: [{ question: '어느 것?' }] } }],
  });
  assert.equal(wordsOf('notification-ask-user', { transcript_path }), 'It has a question | 어느 것?');

  append('03:28:24', { type: 'user', content: 'the next prompt' });
  assert.equal(
    wordsOf('after-agent-short', { transcript_path }),
    'It finished | Done. The tests pass. | Took 2 min 5 s',
  );
});

function chat(t, ...records) {
  const folder = tempFolder(t);
  mkdirSync(join(folder, 'chats'));
  const transcript = join(folder, 'chats', 'chat.jsonl');
  const lines = records.map((record, index) => ({ timestamp: new Date(1000 * (index + 1)), ...record }));
  writeFileSync(transcript, lines.map((line) => JSON.stringify(line)).join('\n'));
  return { folder, transcript };
}

test('a plan shows its heading', (t) => {
  const toolCalls = [{ name: 'exit_plan_mode', args: { plan_filename: 'plan.md' } }];
  const { folder, transcript } = chat(t, { type: 'gemini', toolCalls });
  const words = () => wordsOf('notification-exit-plan-mode', { session_id: 'a', transcript_path: transcript });
  assert.match(words(), /: plan\.md$/);
  mkdirSync(join(folder, 'a', 'plans'), { recursive: true });
  writeFileSync(join(folder, 'a', 'plans', 'plan.md'), '# Split the cart\n\nFirst, the totals.');
  assert.match(words(), /: Split the cart$/);
});

test('with no title, the transcript tells a turn that has begun, and its task', (t) => {
  const observed = (...records) => {
    const { transcript } = chat(t, ...records);
    const session = { transcript, requests: [], origin: {}, observed: {}, turn: { sentAt: 500 } };
    return Object.values(gemini.observe(session, ''));
  };
  const prompt = { type: 'user', content: [{ text: 'Fix the cart' }] };
  assert.deepEqual(observed({ type: 'user', content: '<session_context>…' }), ['idle', undefined]);
  assert.deepEqual(observed(prompt, { type: 'info', content: 'An update is there.' }), ['working', 'Fix the cart']);
  assert.deepEqual(observed(prompt, { type: 'info', content: 'Request cancelled.' }), ['idle', undefined]);
});
