// What Copilot's log adds to its payloads. The log is captured, less its unread parts.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { copilot } from '../../src/agents/copilot/index.ts';
import { logOf } from '../../src/agents/copilot/session-log.ts';
import { repoFile, tempFolder } from '../rig/index.ts';

const read = (path) => readFileSync(repoFile('test/payloads', path), 'utf8');
const lines = readFileSync(repoFile('test/payloads/logs/copilot.jsonl'), 'utf8').trim().split('\n');
const placesOf = (text) => lines.flatMap((line, index) => (line.includes(text) ? index : []));

/** Copilot's log as it stood with that line, and the payload of the hook that the line names. */
function copilotAt(t, index) {
  const transcript = join(tempFolder(t), 'events.jsonl');
  writeFileSync(transcript, lines.slice(0, index + 1).join('\n'));
  const { input = {} } = JSON.parse(lines[index]).data;
  return { transcript, payload: { ...input, notification_type: input.notificationType, transcriptPath: transcript } };
}

const request = (key, sentAt?) => ({ key, sentAt, kind: 'approval', standing: 'open' });
const observed = (transcript, requests) => copilot.observe({ transcript, requests, turn: { isWorking: true } }, '');
const lateText = async (event, payload) => (await copilot.lateDetail(copilot.translate(event, payload)))?.text;

test("Copilot's log tells the question, the answer, a Yes and an Esc", async (t) => {
  const said = (event, text) => lateText(event, copilotAt(t, placesOf(text)[0]).payload);
  assert.equal(await said('notification', 'elicitation_dialog'), 'Which database?');
  assert.equal(await said('agentStop', 'agentStop'), 'All done.');
  assert.deepEqual(
    placesOf('"permission.')
      .slice(0, 4)
      .map((index) => observed(copilotAt(t, index).transcript, [request('a')]).state),
    ['waiting', 'working', 'waiting', 'idle'],
  );
});

test("a Copilot log that lags is waited for, and never gives an earlier turn's answer", async (t) => {
  const [first, second] = placesOf('agentStop').map((index) => copilotAt(t, index));
  const answer = () => lateText('agentStop', { ...second.payload, transcriptPath: first.transcript });
  assert.equal(await answer(), undefined);

  const waiting = answer();
  writeFileSync(first.transcript, readFileSync(second.transcript));
  assert.equal(await waiting, 'All done.');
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
    assert.equal(observed(transcript, []).failure?.text, expected);
  }
});

test('of two requests that read alike, a Yes answers one', (t) => {
  const transcript = join(tempFolder(t), 'events.jsonl');
  const asks = (requestId, timestamp) => [
    { type: 'permission.requested', data: { requestId } },
    { type: 'hook.start', data: { input: { notificationType: 'permission_prompt', timestamp } } },
  ];
  const yes = { type: 'permission.completed', data: { requestId: 'a', result: { kind: 'approved' } } };
  writeFileSync(transcript, [...asks('a', 1), ...asks('b', 2), yes].map((one) => JSON.stringify(one)).join('\n'));
  const { state, answered } = observed(transcript, [request('same', 1), request('same', 2)]);
  assert.deepEqual([state, answered], ['waiting', ['same']]);
  assert.deepEqual(observed(transcript, [request('same', 2)]).answered, []);
});

test("a turn's end waits until Copilot's log says that no hook sends it on", (t) => {
  const [transcript, sentAt] = [join(tempFolder(t), 'events.jsonl'), Date.now()];
  const hook = (type, data = {}) => ({ type: `hook.${type}`, data: { hookType: 'agentStop', ...data } });
  const start = hook('start', { input: { timestamp: sentAt } });
  const stateAfter = (...records) => {
    writeFileSync(transcript, records.map((record) => JSON.stringify(record)).join('\n'));
    const session = { transcript, requests: [], origin: {}, result: { isFinal: false }, turn: { sentAt } };
    return copilot.observe(session, '').state;
  };
  assert.equal(stateAfter(start), 'working');
  assert.equal(stateAfter(start, hook('end', { output: { decision: 'block', reason: 'Go on.' } })), 'working');
  assert.equal(stateAfter(start, hook('end')), undefined);
  assert.equal(stateAfter(hook('start', { input: { timestamp: sentAt - 5000 } })), undefined);
});
