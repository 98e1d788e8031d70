import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { agents, findAgent } from '../../src/agents/list.ts';
import { english } from '../../src/message/phrases.ts';
import { describeDetail } from '../../src/message/wording.ts';
import { repoFile, tempFolder } from '../rig/index.ts';
import { seed } from '../rig/seed.ts';

const read = (folder, name) => JSON.parse(readFileSync(repoFile('test/payloads', folder, `${name}.json`), 'utf8'));
const ANSWER = 'done All done. The build folder is ready.';
const RUN = 'Run: mkdir -p build';

/** What each captured payload means. Where it names no event, the event comes first. */
const meanings = {
  'claude-code': {
    'approval-subagent': `approval ${RUN}`,
    'approval-write': 'approval Write: notes.txt (+1)',
    approval: `approval ${RUN}`,
    'done-background-running': ANSWER,
    done: ANSWER,
    error: 'failed API Error: 400 mock failure',
    'notification-idle': 'nothing',
    'notification-permission': 'nothing',
    prompt: 'prompt',
    question: 'question Which database?',
    'session-end': 'end',
    'session-start': 'nothing',
    'tool-done': 'progress',
  },
  codex: {
    'approval-patch': 'approval Create: notes.txt (+1)',
    approval: `approval ${RUN}`,
    done: ANSWER,
    interrupt: 'interrupt',
    'notify-argv-title': 'nothing',
    'notify-argv': 'nothing',
    prompt: 'prompt',
    'session-end': 'end',
    'session-start': 'nothing',
    'tool-done': 'progress',
  },
  copilot: {
    'approval-write': ['notification', 'approval Edit: notes.txt'],
    approval: ['notification', `approval ${RUN}`],
    'done-via-claude-settings': ['agentStop', 'nothing'],
    done: ['agentStop', 'done'],
    error: ['errorOccurred', 'failed mock failure'],
    'permission-request': ['permissionRequest', 'nothing'],
    prompt: ['userPromptSubmitted', 'prompt'],
    question: ['notification', 'question'],
    'session-end': ['sessionEnd', 'end'],
    'session-start': ['sessionStart', 'nothing'],
    'tool-done': ['postToolUse', 'progress'],
  },
  qwen: {
    approval: `approval ${RUN}`,
    'batch-cancelled': 'interrupt',
    done: ANSWER,
    error: 'failed [API Error: 400 mock failure]',
    'notification-idle': 'idle',
    'notification-permission': 'nothing',
    'prompt-after-tool': 'progress',
    prompt: 'prompt',
    question: 'question Which database?',
    'session-end': 'end',
    'session-start': 'nothing',
    'tool-done': 'progress',
    'tool-start': 'progress',
  },
  antigravity: {
    approval: ['Stop', 'nothing'],
    'done-background-running': ['Stop', 'done'],
    done: ['Stop', 'done'],
    error: ['Stop', 'failed example failure'],
    prompt: ['PreInvocation', 'nothing'],
    'statusline-working': ['Stop', 'nothing'],
  },
};

function meaning(id, event, payload) {
  const { kind = 'nothing', detail } = findAgent(id).translate(event, payload, { env: {} }) ?? {};
  return `${kind} ${detail ? describeDetail(detail, english) : ''}`.trim();
}

for (const [folder, expected] of Object.entries(meanings)) {
  test(`every payload of ${folder}`, (t) => {
    process.env.COPILOT_HOME = tempFolder(t);
    for (const name of readdirSync(repoFile('test/payloads', folder)).map((file) => file.replace('.json', ''))) {
      const [event, words] = Array.isArray(expected[name]) ? expected[name] : ['', expected[name]];
      assert.equal(meaning(folder.replace('-code', ''), event, read(folder, name)), words, name);
    }
  });
}

test("Claude Code's other tools, and Cursor's use of its hooks", () => {
  const asked = (tool_name, tool_input) =>
    meaning('claude', '', { ...read('claude-code', 'approval'), tool_name, tool_input });
  assert.equal(
    asked('Edit', { file_path: 'a.ts', old_string: 'a\nb\nc', new_string: 'a\nx\ny\nc' }),
    'approval Edit: a.ts (+2 −1)',
  );
  assert.equal(asked('mcp__tickets__create', { command: 'no shell' }), 'approval Use tool: tickets › create');
  assert.equal(asked('WebFetch', { url: 'https://example.com' }), 'approval Fetch: https://example.com');
  assert.equal(asked('Read', { file_path: '/etc/hosts' }), 'approval Use tool: Read /etc/hosts');
  assert.equal(meaning('claude', '', { ...read('claude-code', 'done'), cursor_version: '1' }), 'nothing');
});

test('a Codex request that a model reviews asks nobody', (t) => {
  const transcript_path = join(tempFolder(t), 'rollout.jsonl');
  const contexts = (...reviewers) =>
    reviewers.map((approvals_reviewer) => JSON.stringify({ type: 'turn_context', payload: { approvals_reviewer } }));
  for (const [lines, words] of [
    [contexts('user', 'auto_review'), 'nothing'],
    [contexts('auto_review', 'user'), `approval ${RUN}`],
  ]) {
    writeFileSync(transcript_path, lines.join('\n'));
    assert.equal(meaning('codex', '', { ...read('codex', 'approval'), transcript_path }), words);
  }
});

test('Qwen is expected to say that it is idle in its terminal interface alone', (t) => {
  const folder = tempFolder(t);
  mkdirSync(join(folder, 'sessions'));
  writeFileSync(join(folder, 'sessions/1.json'), '{"kind":"tui"}');
  writeFileSync(join(folder, 'sessions/2.json'), '{"kind":"headless"}');
  const stop = { ...read('qwen', 'done'), transcript_path: join(folder, 'projects/shop/chats/a.jsonl') };
  const expectsIdle = (pid) => findAgent('qwen').translate('', stop, { env: {}, pid }).expectsIdle;
  assert.deepEqual([1, 2, 3].map(expectsIdle), [true, false, false]);
});

test("a paused task of Qwen's holds nothing back", () => {
  assert.equal(meaning('qwen', '', { ...read('qwen', 'done'), background_tasks: [{ status: 'paused' }] }), ANSWER);
});

test("a subagent's turn is not the session's", () => {
  const ofCopilot = (event, name) => meaning('copilot', event, { ...read('copilot', name), parentAgentId: '1' });
  assert.deepEqual(
    [ofCopilot('userPromptSubmitted', 'prompt'), ofCopilot('agentStop', 'done'), ofCopilot('notification', 'approval')],
    ['nothing', 'nothing', `approval ${RUN}`],
  );
  const ofCodex = (name) => findAgent('codex').translate('', { ...read('codex', name), agent_id: '1' });
  const { kind, transcript } = ofCodex('approval');
  assert.deepEqual([ofCodex('prompt'), kind, transcript], [undefined, 'approval', undefined]);
});

test("Antigravity's reasons for a stop", () => {
  assert.equal(
    findAgent('antigravity').translate('Stop', read('antigravity', 'done-background-running')).hold,
    'agents',
  );
  const reasons = {
    model_stop: 'done',
    error: 'failed',
    max_steps_exceeded: 'failed',
    MAX_INVOCATIONS: 'failed',
    USER_CANCELED: 'interrupt',
  };
  for (const [terminationReason, kind] of Object.entries(reasons))
    assert.equal(meaning('antigravity', 'Stop', { ...read('antigravity', 'done'), terminationReason }), kind);
});

test('no field of any type makes a translation throw', () => {
  const samples = ['gemini', ...Object.keys(meanings)].flatMap((folder) =>
    readdirSync(repoFile('test/payloads', folder))
      .filter((file) => file.endsWith('.json'))
      .map((file) => read(folder, file.replace('.json', ''))),
  );
  let withText = 0;
  // Number() and String() throw for the second.
  const values = fc.oneof(fc.jsonValue(), fc.constant({ toString: null }));
  const property = fc.property(fc.constantFrom(...samples), fc.nat(), values, (sample, index, value) => {
    const copy = structuredClone(sample);
    const places = [copy, copy.details, copy.tool_input, copy.error].flatMap((part) =>
      part && typeof part === 'object' ? Object.keys(part).map((key) => [part, key]) : [],
    );
    const [part, key] = places[index % places.length];
    part[key] = value;
    for (const agent of agents) {
      for (const event of Object.keys(agent.events)) {
        const text = agent.translate(event, copy, { env: {} })?.detail?.text ?? '';
        assert.equal(typeof text, 'string');
        if (text) withText++;
      }
    }
  });
  fc.assert(property, { seed, numRuns: 1500 });
  assert.ok(withText > 500, `only ${withText} translations had any text`);
});
