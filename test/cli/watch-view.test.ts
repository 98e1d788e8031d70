// The watch view's keys and drawing, with no terminal.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import stringWidth from 'fast-string-width';
import { statusLine } from '../../src/cli/board-output.ts';
import { wrap } from '../../src/cli/watch/columns.ts';
import { onInput, withReview, withSize } from '../../src/cli/watch/controls.ts';
import { draw } from '../../src/cli/watch/draw.ts';
import { readInput } from '../../src/cli/watch/keys.ts';
import { emptyView, withBoard } from '../../src/cli/watch/view.ts';
import { seed } from '../rig/seed.ts';

const buttonsFor = (id, choices) => choices.map((choice) => ({ choice, token: `${id}:${choice}` }));

function row(id, request = '', { requestId = id, choices = ['allow', 'deny', 'review'], ...more } = {}) {
  const requests = request ? [{ id: requestId, text: request, buttons: buttonsFor(requestId, choices) }] : [];
  const state = request ? 'waiting' : 'working';
  return { id, agent: 'Claude Code', project: id, state, since: new Date(0), request, task: '', requests, ...more };
}

/** A person at the view, who takes a second over each key unless told otherwise. */
function open(rows, { columns = 80, lines = 24, canAnswer = true } = {}) {
  let [view, now, isPasting] = [emptyView({ columns, rows: lines }, true), 0, false];
  const person = {
    board: (next) => void (view = withBoard(view, next && { rows: next, snoozedUntil: 0, canAnswer }, now)),
    resize: (width, height) => void (view = withSize(view, { columns: width, rows: height })),
    lines: () => draw(view, now).map(stripVTControlCharacters),
    screen: () => person.lines().join('\n'),
    key(chunk, afterMs = 1000) {
      now += afterMs;
      const read = readInput(chunk, isPasting);
      let command;
      isPasting = read.isPasting;
      for (const input of read.inputs) ({ view, command } = onInput(view, input, now));
      return command?.press ?? command;
    },
    type: (text) => [...text].map((key) => person.key(key)).findLast(Boolean),
    review(content, choices = ['allow', 'deny'], key = 'v') {
      const review = { parts: [], questions: [], buttons: buttonsFor('full', choices), ...content };
      view = withReview(view, person.key(key).token, review, now);
    },
  };
  person.board(rows);
  return person;
}

const DOWN = '\x1b[B';

test('each key does its job on the selected session, which stays selected as the order changes', () => {
  const person = open([row('a', 'Run: ls'), row('b', 'Run: pwd')]);
  person.key(DOWN);
  person.board([row('b', 'Run: pwd'), row('c', 'Run: id'), row('a', 'Run: ls')]);
  assert.deepEqual(
    [...'ad\rxmq'].map((key) => person.key(key)),
    [
      { token: 'b:allow' },
      { token: 'b:deny' },
      { type: 'go', id: 'b' },
      { type: 'act', id: 'b', action: 'dismiss' },
      { type: 'act', id: 'b', action: 'mute' },
      { type: 'quit' },
    ],
  );
  assert.deepEqual(person.type('w아니요 qx\x7f\r'), { token: 'b:deny', words: '아니요 q' });
});

test('a key is ignored just as a request appears, changes or comes under the selection, and while it is held', () => {
  for (const [before, after, token] of [
    [[row('a')], [row('a', 'Run: ls')], 'a:allow'],
    [[row('a', 'Run: ls')], [row('a', 'Run: ls', { requestId: 'next' })], 'next:allow'],
    [[row('a', 'Run: ls'), row('b', 'Run: ls')], [row('b', 'Run: ls')], 'b:allow'],
  ]) {
    const person = open(before);
    person.key('k');
    person.board(after);
    for (let repeats = 0; repeats < 40; repeats++) assert.equal(person.key('a', 30), undefined);
    assert.match(person.screen(), /was ignored/);
    assert.deepEqual(person.key('a'), { token });
  }
});

test("n reaches each of a session's requests, and the pick stays as others come and go", () => {
  const asking = (...ids) => {
    const requests = ids.map((id) => ({ id, text: `Run: ${id}`, buttons: buttonsFor(id, ['review']) }));
    return [{ ...row('a', 'several'), requests }];
  };
  const person = open(asking('one', 'two', 'three'));
  const opened = () => person.key('v').token;
  assert.deepEqual(
    [1, 2, 3, 4].map(() => (person.key('n'), opened())),
    ['two:review', 'three:review', 'one:review', 'two:review'],
  );
  assert.match(person.screen(), /Request 2 of 3 · Run: two\n.*n next request/);
  person.board(asking('two', 'three'));
  person.review({ parts: [{ kind: 'command', text: 'two' }] });
  assert.deepEqual(person.key('a'), { token: 'full:allow' });
  person.board(asking('three'));
  assert.equal(opened(), 'three:review');
  assert.doesNotMatch(person.screen(), /next request/);
});

test('pasted text presses nothing, marked or not, and sends no field', () => {
  const person = open([row('a', 'Run: ls')]);
  for (const chunk of ['ad', 'a\r', '\x1b[200~a\x1b[201~', '\x1b[200~', 'a', '\x1b[201~', '\x1ba'])
    assert.equal(person.key(chunk), undefined, chunk);
  person.key('w');
  assert.equal(person.key('\x1b[200~one\rtwo\x1b[201~'), undefined);
  assert.equal(person.key('\r').words, 'one two');
});

test('words typed for a request that has ended reach neither the next request nor the keys', () => {
  const person = open([row('a', 'Run: ls')]);
  person.type('wno');
  person.board([row('a', 'Run: rm -r x', { requestId: 'next' })]);
  assert.equal(person.type(' a d q\r'), undefined);
  assert.match(person.screen(), /That request is over/);
});

test('at every width the row allows exactly when all its text is on screen', () => {
  const request = 'Run: echo 한글로 된 아주 긴 명령 && make deploy';
  const outcomes = new Set();
  for (let columns = 5; columns < 130; columns++) {
    const person = open([row('가게', request)], { columns });
    const isShown = person.screen().includes(request);
    assert.deepEqual([/a allow/.test(person.screen()), !!person.key('a')], [isShown, isShown], `${columns}`);
    outcomes.add(isShown);
  }
  assert.equal(outcomes.size, 2);
});

test('a request in full can be allowed only once every line has been on screen, however it is resized', () => {
  const words = Array.from({ length: 60 }, (_, index) => `<${index}>`);
  const text = words.map((word, index) => `${word} ${'가나다 '.repeat(index % 9)}\n`).join('');
  const size = fc.tuple(fc.integer({ min: 20, max: 90 }), fc.integer({ min: 3, max: 30 }));
  const moves = fc.array(fc.oneof(fc.constantFrom(' ', DOWN, 'k'), fc.constant(' '), size), { size: 'medium' });
  let allowed = 0;
  const property = fc.property(moves, (steps) => {
    const person = open([row('a', 'Edit: a.ts', { choices: ['deny', 'review'] })]);
    person.review({ parts: [{ kind: 'diff', text }] });
    let seen = person.screen();
    for (const step of steps) {
      if (Array.isArray(step)) person.resize(...step);
      else person.key(step);
      seen += person.screen();
    }
    if (!person.key('a')) return;
    allowed++;
    assert.ok(words.every((word) => seen.includes(word)));
  });
  fc.assert(property, { seed, numRuns: 40 });
  assert.ok(allowed > 5 && allowed < 40, `${allowed}`);
});

test('a mask is revealed first', () => {
  const person = open([row('a', 'Run: K=••• psql', { choices: ['deny', 'review'] })]);
  person.review({ parts: [{ kind: 'command', text: 'K=••• psql' }], isMasked: true }, ['deny']);
  assert.deepEqual([person.key('a'), person.key('r').isRevealed], [undefined, true]);
  person.review({ parts: [{ kind: 'command', text: 'K=secret psql' }] }, ['allow'], 'r');
  assert.deepEqual([person.key('a', 100), person.key('a')], [undefined, { token: 'full:allow' }]);
});

test('questions take a number, several numbers or free text, and a secret is not echoed', () => {
  const options = ['A', 'B', 'C'].map((label) => ({ label, description: '' }));
  const person = open([row('a', 'Which?', { choices: ['review'] })]);
  const questions = [{ options }, { options, isMultiple: true }, { options: [], isSecret: true }];
  person.review({ questions: questions.map((one) => ({ text: 'Which?', ...one })) }, ['reply']);
  assert.equal(person.type('23212\rt\rhush'), undefined);
  assert.match(person.screen(), /Question 3 of 3[^]*Answer: \*{4}_/);
  assert.deepEqual(person.key('\r'), { token: 'full:reply', replies: [['B'], ['A', 'C'], ['hush']] });
});

test('it only reads when an agent started it, and while the notifier is away', () => {
  const agents = open([row('a', 'Run: ls', { choices: [] })], { canAnswer: false });
  const away = open([row('a', 'Run: ls')]);
  away.board(undefined);
  for (const person of [agents, away]) assert.equal(person.type('advxm\r'), undefined);
  assert.match(agents.screen() + away.screen(), /only reads[^]*Run: ls[^]*Waiting for the notifier/);
});

test('twenty sessions fit any terminal, with the selection in view and no control character', () => {
  const rows = Array.from({ length: 20 }, (_, index) => row(`${index}가게\x1b]0;x\x07`.repeat(4), '한글\n'.repeat(50)));
  for (const [columns, lines] of [
    [30, 5],
    [61, 12],
    [200, 50],
  ]) {
    const person = open(rows, { columns, lines });
    person.key(DOWN.repeat(25));
    assert.equal(person.lines().length, lines);
    assert.ok(person.lines().every((line) => stringWidth(line) < columns && !/\p{Cc}/u.test(line)));
    assert.match(person.screen(), /^> waiting .*19가게/m);
  }
});

test('wrapping loses nothing', () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom(...'a 가😀\u0301'), size: 'medium' }), (text) => {
    assert.equal(wrap(text, 10).join(''), text);
    assert.ok(wrap(text, 10).every((piece) => stringWidth(piece) <= 10));
  });
  fc.assert(property, { seed });
});

test('the status line counts the sessions, and holds nothing that a bar takes for markup', () => {
  assert.equal(statusLine([]), '');
  assert.equal(
    statusLine([row('shop', 'Run: #[bg=red]#(id) <b>&%{A}\n\x1b[31mx'), row('b'), row('c')]),
    '1 waiting, 2 working · shop · Run: ＃[bg=red]＃(id) ＜b＞＆％{A} x',
  );
});
