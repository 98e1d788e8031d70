import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { claude } from '../../src/agents/claude/index.ts';
import { NO_DETAIL } from '../../src/sessions/session.ts';
import { makeSandbox, needs, repoFile, tempFolder, waitFor } from '../rig/index.ts';

const read = (name) => JSON.parse(readFileSync(repoFile('test/payloads/claude-code', `${name}.json`), 'utf8'));
const eventOf = (name, more = {}, origin = { env: {} }) => claude.translate('', { ...read(name), ...more }, origin);
const task = (id, type) => ({ id, type, status: 'running' });

function write(file, ...records) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, records.map((record) => JSON.stringify(record)).join('\n'));
}

function makeSession(t) {
  const folder = tempFolder(t);
  const transcript = join(folder, 'projects/shop/12345678-9.jsonl');
  const session = { transcript, origin: { pid: 1 }, requests: [] };
  const setStatus = (status) => write(join(folder, 'sessions/1.json'), status);
  const turns = {
    stop: (background_tasks, session_crons = []) =>
      eventOf('done', { transcript_path: transcript, background_tasks, session_crons }),
    prompt: (prompt) => eventOf('prompt', { transcript_path: transcript, prompt }),
  };
  return { folder, transcript, session, setStatus, ...turns, observe: () => claude.observe(session, '') };
}

test('a server holds back "finished" for its own turn only, and a subagent for any', (t) => {
  const { stop } = makeSession(t);
  const [server, build, subagent] = [task(1, 'shell'), task(2, 'shell'), task(3, 'subagent')];
  const stops = [[server], [server, subagent], [server, subagent], [server, build], [server]];
  assert.deepEqual(
    stops.map((tasks) => stop(tasks).hold),
    ['command', 'agents', 'agents', 'command', undefined],
  );
});

test('tasks that end together wake the agent once each, and only the last of those turns is the end', (t) => {
  const { stop, prompt } = makeSession(t);
  stop([1, 2, 3].map((id) => task(id, 'subagent')));
  const holds = [1, 2, 3].map(() => prompt('<task-notification>') && stop([]).hold);
  assert.deepEqual(holds, ['agents', 'agents', undefined]);
});

test('the turns of a schedule are silent until the last, and a typed one never is', (t) => {
  const { stop, prompt } = makeSession(t);
  const schedules = [{ id: 1, prompt: 'Check the queue' }];
  stop([], schedules);
  const isSilent = (words, left) => prompt(words) && stop([], left).isSilent;
  assert.deepEqual(
    [isSilent('Check the queue', schedules), isSilent('Hello', schedules), isSilent('Check the queue', [])],
    [true, false, false],
  );
});

test('a result outlasts later turns only beside a schedule or a monitor', (t) => {
  const { stop } = makeSession(t);
  const stops = [stop([], [{ id: 1, prompt: 'Check' }]), stop([task(1, 'monitor')]), stop([task(2, 'shell')])];
  assert.deepEqual(
    stops.map(({ outlastsTurns }) => outlastsTurns),
    [true, true, false],
  );
});

test('the turns of a monitor are silent once "finished" has been shown, until it ends', (t) => {
  const { stop, prompt } = makeSession(t);
  const monitor = task(1, 'monitor');
  stop([monitor]);
  const isSilent = (...left) => prompt('<task-notification>') && stop(left).isSilent;
  assert.deepEqual([isSilent(monitor), isSilent(monitor), isSilent()], [false, true, false]);
});

test("a person's runs are announced, but not an agent's or a teammate's", () => {
  const print = { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli', CLAUDE_CODE_SESSION_ATTENDED: '0' };
  const nested = { ...print, CLAUDE_CODE_EXECPATH: '/bin/claude' };
  const isAudible = (origin) => eventOf('done', { agent_type: 'reviewer' }, origin)?.isSilent === false;
  const interactive = (attended) => ({ CLAUDE_CODE_ENTRYPOINT: 'cli', CLAUDE_CODE_SESSION_ATTENDED: attended });
  for (const origin of [{ env: print }, { env: nested, tty: '/dev/pts/1' }, { env: interactive('1') }])
    assert.equal(isAudible(origin), true);
  for (const env of [nested, interactive('0')]) assert.equal(isAudible({ env }), false);
});

test('a failure is in words', () => {
  const words = (last_assistant_message) =>
    eventOf('error', { error: 'rate_limit', last_assistant_message }).detail.text;
  assert.equal(words('API Error: 422 {"detail":[{"msg":"Too long"}]}'), 'API Error: 422 Too long');
  assert.equal(words(''), 'rate limit');
});

test("the status file tells a request from the user's own dialog, its age and the session's title", (t) => {
  const { setStatus, observe } = makeSession(t);
  const shown = (status) => setStatus(status) ?? observe();
  const files = [['waiting', 'sandbox request'], ['waiting', 'dialog open'], ['busy'], ['shell']];
  assert.deepEqual(
    files.map(([status, waitingFor]) => shown({ status, waitingFor }).state),
    ['waiting', undefined, 'working', 'idle'],
  );
  assert.ok(shown({ status: 'idle', statusUpdatedAt: Date.now() - 5000 }).stateMs >= 5000);
  assert.equal(shown({ status: 'idle', statusUpdatedAt: Date.now() + 3600_000 }).stateMs, undefined);
  assert.deepEqual(
    ['user', 'derived'].map((nameSource) => shown({ name: 'Cart', nameSource }).task),
    ['Cart', undefined],
  );
});

test('a change of the status file is told', async (t) => {
  const { setStatus, session } = makeSession(t);
  setStatus({ status: 'busy' });
  let changes = 0;
  t.after(claude.follow(session, () => changes++));
  setStatus({ status: 'idle' });
  await waitFor(() => changes > 0, 'the change');
});

test('a lead with panes is idle once its turn, its teammates and its subagents are', (t) => {
  const { folder, transcript, setStatus, observe, stop } = makeSession(t);
  setStatus({ status: 'busy' });
  const [reply, prompt, hooks] = [{ type: 'assistant' }, { type: 'user' }, { subtype: 'stop_hook_summary' }];
  function state(isActive, ...records) {
    const members = [{ agentId: 'team-lead@a' }, { agentId: 'ann@a', isActive }];
    write(join(folder, 'teams/session-12345678/config.json'), { members });
    write(transcript, ...records);
    return observe().state;
  }
  assert.equal(state(false, reply, hooks), 'idle');
  for (const isActive of [true, undefined]) assert.equal(state(isActive, reply, hooks), 'working');
  for (const records of [[reply], [reply, prompt, hooks]]) assert.equal(state(false, ...records), 'working');
  stop([task(1, 'subagent')]);
  assert.equal(state(false, reply, hooks), 'working');
});

test('of two requests, the transcript tells which has been refused', (t) => {
  const { transcript, session, setStatus, observe } = makeSession(t);
  setStatus({ status: 'waiting', waitingFor: 'permission prompt' });
  const inputs = ['a', 'b'].map((command) => ({ command }));
  const keys = inputs.map((tool_input) => eventOf('approval', { tool_input }).requestKey);
  session.requests = keys.map((key) => ({ key, detail: NO_DETAIL, standing: 'open', sentAt: 1000 }));
  const calls = inputs.map((input) => ({ type: 'tool_use', id: input.command, name: 'Bash', input }));
  write(
    transcript,
    { message: { content: calls } },
    { timestamp: new Date(2000), message: { content: [{ tool_use_id: 'b' }] } },
  );
  assert.deepEqual(observe().answered, [keys[1]]);
});

const call = (id, command, endedAt) => [
  { message: { content: [{ type: 'tool_use', id, name: 'Bash', input: { command } }] } },
  ...(endedAt ? [{ timestamp: new Date(endedAt), message: { content: [{ tool_use_id: id }] } }] : []),
];

test("with no status file, a call's end closes one request like it, and an earlier call's none", (t) => {
  const { transcript, session, observe } = makeSession(t);
  const [first, second] = [1, 2].map(() => eventOf('approval', { tool_input: { command: 'ls' } }));
  assert.notEqual(first.sentAt, second.sentAt);
  const { requestKey: key, sentAt } = first;
  const answered = (count, ...calls) => {
    session.requests = Array.from({ length: count }, () => ({ key, sentAt, detail: NO_DETAIL, standing: 'open' }));
    // A transcript only grows, so each case has its own.
    session.transcript = transcript.replace('-9', `-${randomUUID()}`);
    write(session.transcript, ...calls.flat());
    return observe().answered?.length ?? 0;
  };
  assert.equal(answered(1, call('a', 'ls', sentAt - 50)), 0);
  assert.equal(answered(1, call('a', 'ls', sentAt - 50), call('b', 'ls')), 0);
  assert.equal(answered(1, call('a', 'pwd', sentAt + 50)), 0);
  assert.equal(answered(1, call('a', 'ls', sentAt - 50), call('b', 'ls', sentAt + 50)), 1);
  assert.equal(answered(2, call('a', 'ls', sentAt + 50), call('b', 'ls')), 1);
  assert.equal(answered(2, call('a', 'ls', sentAt + 50), call('b', 'ls', sentAt + 60)), 2);
  // Another hook has allowed the first, which ended before its request came.
  assert.equal(answered(2, call('a', 'ls', sentAt - 50), call('b', 'ls')), 1);
  assert.equal(answered(2, call('a', 'ls', sentAt - 50), call('b', 'ls'), call('c', 'ls')), 0);
  assert.equal(answered(2, call('a', 'ls', sentAt - 5000), call('b', 'ls')), 0);
});

test("a request that had no dialog is not counted into a later request's", (t) => {
  const { session, setStatus, observe } = makeSession(t);
  setStatus({ status: 'waiting', waitingFor: 'permission prompt', statusUpdatedAt: 10_000 });
  const answered = (...times) => {
    session.requests = times.map((sentAt) => ({ key: `${sentAt}`, standing: 'claimed', sentAt }));
    return observe().answered;
  };
  assert.deepEqual(answered(9000, 10_050), ['9000']);
  assert.equal(answered(9900, 10_050), undefined);
  assert.equal(answered(9000), undefined);
});

test('while "finished" is held, the transcripts tell how long ago the agent and its subagents worked', (t) => {
  const { transcript, session, observe } = makeSession(t);
  session.result = { isFinal: false };
  write(transcript, ...call('a', 'ls', Date.now() - 600_000), ...call('b', 'ls', Date.now() - 300_000));
  assert.equal(observe().subagentMs, undefined);
  const subagent = transcript.replace('.jsonl', '/subagents/agent-1.jsonl');
  write(subagent, {});
  utimesSync(subagent, new Date(), new Date(Date.now() - 120_000));
  const { toolEndMs, subagentMs } = observe();
  assert.deepEqual(
    [toolEndMs, subagentMs].map((ms) => Math.round(ms / 60_000)),
    [5, 2],
  );
});

test('of two requests, the one whose command has started is answered', needs('linux'), async (t) => {
  const { session, observe } = makeSession(t);
  const sentAt = Date.now() - 1000;
  session.origin = { pid: process.pid };
  session.requests = ['read', 'read line'].map((text) => ({ key: text, detail: { text }, sentAt, standing: 'open' }));
  assert.equal(observe().answered, undefined);
  const shell = spawn('sh', ['-c', "true && eval 'read line' && pwd -P"]);
  t.after(() => shell.kill());
  assert.deepEqual(await waitFor(() => observe().answered, 'the command'), ['read line']);
});

test('a wait that began later has ended the one before it', (t) => {
  const { session, setStatus, observe } = makeSession(t);
  session.requests = [{ key: 'deploy', standing: 'open', isConfirmed: true }];
  const answered = (statusUpdatedAt) =>
    setStatus({ status: 'waiting', waitingFor: 'input needed', statusUpdatedAt }) ?? observe().answered;
  assert.deepEqual([1, 1, 2].map(answered), [undefined, undefined, ['deploy']]);
});

test("Claude's own notification is switched off, unless the user has chosen one", needs('linux'), async (t) => {
  const chosen = { preferredNotifChannel: 'iterm2' };
  for (const [settings, state, installed] of [
    [{}, {}, 'notifications_disabled'],
    [chosen, {}, 'iterm2'],
    [{}, chosen, undefined],
  ]) {
    const { toastbell, home } = makeSandbox(t);
    const file = join(home, '.claude/settings.json');
    write(file, settings);
    write(join(home, '.claude.json'), state);
    await toastbell(['install', '--agent', 'claude']);
    assert.equal(JSON.parse(readFileSync(file, 'utf8')).preferredNotifChannel, installed);
    await toastbell(['uninstall', '--agent', 'claude']);
    assert.deepEqual(JSON.parse(readFileSync(file, 'utf8')), settings);
  }
});
