// What a far side sends, whole and damaged, from the link's holder to the rules and the board's rows.
import assert from 'node:assert/strict';
import { PassThrough, Readable } from 'node:stream';
import { test } from 'node:test';
import fc from 'fast-check';
import { defaults } from '../../src/config/schema.ts';
import { english } from '../../src/message/phrases.ts';
import { boardRows } from '../../src/notifier/board.ts';
import { alertWords } from '../../src/notifier/compose.ts';
import { readingOf } from '../../src/notifier/visibility.ts';
import { receiveMirrored, review } from '../../src/sessions/board.ts';
import { holdLink, Refusal } from '../../src/transport/link/hold.ts';
import { HELLO_LINE } from '../../src/transport/link/protocol.ts';
import { damaged } from '../rig/damaged.ts';
import { seed } from '../rig/seed.ts';

const check = (property, numRuns) => fc.assert(property, { seed, numRuns });

const words = fc.constantFrom('npm test', '한글 폴더', 'shop', 'a "b" 🔔');
const flags = (...names) => Object.fromEntries(names.map((name) => [name, fc.boolean()]));
const record = (model) => fc.record(model, { noNullPrototype: true });
const subject = {
  id: fc.uuid(),
  detail: record({ action: fc.constantFrom('run', 'say'), text: words }),
  ...flags('hasSounded', 'isAttended', 'isDismissed', 'isPushed'),
};
const offer = record({
  token: fc.uuid(),
  parts: fc.tuple(record({ kind: fc.constantFrom('command', 'diff'), text: words })),
  wholeText: words,
});
const session = record({
  id: fc.uuid(),
  agent: record({ id: fc.constant('claude'), name: words }),
  cwd: words,
  project: words,
  since: fc.nat(),
  ...flags('isMuted', 'isWatched', 'isSnoozed'),
  hasEnded: fc.constant(false),
  requests: fc.array(
    record({ ...subject, kind: fc.constantFrom('approval', 'question'), ...flags('isKnownOpen'), offer }),
    { maxLength: 2 },
  ),
  result: record({
    ...subject,
    kind: fc.constantFrom('done', 'failed'),
    turnMs: fc.nat(),
    turns: fc.nat(3),
    ...flags('hasCommand'),
  }),
}).map((one) => ({ ...one, state: one.requests.length > 0 ? 'waiting' : one.result.kind }));
const board = fc
  .tuple(fc.nat(), fc.nat(), fc.array(session, { minLength: 1, maxLength: 2 }))
  .map(([number, now, changed]) => ({ type: 'board', number, now, ids: changed.map(({ id }) => id), changed }));

const lineOf = (message) => `${JSON.stringify(message)}\n`;
const plain = (value) => JSON.parse(JSON.stringify(value));

/** Holds a link whose far side sends these bytes, cut at these places. */
async function hear(bytes, cuts = []) {
  const edges = [0, ...cuts.map((at) => at % bytes.length).toSorted((a, b) => a - b), bytes.length];
  const chunks = edges.slice(1).map((end, index) => bytes.subarray(edges[index], end));
  const sent = [];
  const notifier = { closed: new AbortController().signal, send: (one) => sent.push(one), onMessage: () => () => {} };
  const input = Readable.from(chunks, { objectMode: false, highWaterMark: 1 });
  const cause = await holdLink({ machine: 'devbox', input, output: new PassThrough() }, notifier);
  const isRefused = cause instanceof Refusal;
  if (!isRefused) assert.equal(cause.message, 'the connection has ended');
  assert.deepEqual(sent.shift(), { type: 'connected' });
  return { boards: sent, isRefused };
}

/** Whatever has passed the holder can be drawn, as short and printable text, and names no process here. */
function assertHarmless({ type, now: farNow, changed }) {
  assert.equal(type, 'board');
  const [here, link] = [{ sessions: [] }, { key: 'devbox', machine: 'devbox', origin: { env: {} } }];
  const moment = { now: Date.UTC(2027, 0), config: defaults, pause: undefined, isLocked: () => false };
  for (const far of changed) receiveMirrored(here, far.id, { link, far, farNow }, `own ${far.id}`, moment);
  const { sessions } = here;
  const voice = { sessions, phrases: english, withDetails: true };
  const alerts = review(
    here,
    changed.map(({ id }) => id),
    moment,
  ).filter(({ alert }) => alert);
  const texts = [
    ...alerts
      .map((effect) => alertWords(effect.session, effect.alert, voice))
      .flatMap(({ title, body }) => [title, body]),
    ...boardRows(sessions, 0, defaults).flatMap(({ agent, project, request, folder }) => [
      agent,
      project,
      request,
      folder,
    ]),
  ];
  for (const text of texts) assert.ok(text.isWellFormed() && !/[^\P{Cc}\n]/u.test(text) && text.length < 2000, text);
  for (const { origin, transcript } of sessions) assert.deepEqual([origin.pid, transcript], [undefined, undefined]);
  for (const request of changed.flatMap(({ requests }) => requests)) if (request.offer) readingOf(request.offer, false);
}

/** Every place in a value, as the object that holds it and its key. */
const placesIn = (value) =>
  value && typeof value === 'object'
    ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
    : [];

test('whole boards arrive as they were sent, past a banner and unknown messages, however the bytes are cut', () => {
  const other = fc.constantFrom({ type: 'beat' }, { type: 'answer', token: 'x' }, { type: 'of a later version' });
  return check(
    fc.asyncProperty(
      words,
      fc.array(fc.oneof(board, other), { maxLength: 4 }),
      fc.array(fc.nat()),
      async (banner, messages, cuts) => {
        const heard = await hear(Buffer.from(`${banner}\n${HELLO_LINE}${messages.map(lineOf).join('')}`), cuts);
        assert.deepEqual(plain(heard), { boards: messages.filter(({ type }) => type === 'board'), isRefused: false });
        heard.boards.forEach(assertHarmless);
      },
    ),
    100,
  );
});

test('a board with any one value replaced is refused or harmless, and refused where its kind is wrong', () => {
  const ODD = [null, true, -1, 1e300, '', '\x1b[2J\0\ud800', 'x '.repeat(1500), [], [null], {}, undefined];
  /** In these a wrong value only costs a part of the board. */
  const isForgiven = (key, whole, holder) =>
    ['type', 'action', 'offer'].includes(key) ||
    whole.changed.some(({ requests }) => requests.some((one) => placesIn(one.offer).some(([its]) => its === holder)));
  return check(
    fc.asyncProperty(board, async (valid) => {
      const whole = plain(valid);
      for (const [holder, key] of placesIn(whole)) {
        const [was, mayPass] = [holder[key], isForgiven(key, whole, holder)];
        for (const value of ODD) {
          holder[key] = value;
          const { boards, isRefused } = await hear(Buffer.from(HELLO_LINE + lineOf(whole)));
          boards.forEach(assertHarmless);
          if (value !== undefined && typeof value !== typeof was && !mayPass) assert.ok(isRefused, `${key}: ${value}`);
        }
        holder[key] = was;
      }
    }),
    3,
  );
});

test('fields that a far side adds are dropped', () =>
  check(
    fc.asyncProperty(board, async (valid) => {
      const whole = plain(valid);
      for (const holder of new Set(placesIn(whole).map(([one]) => one)))
        Object.assign(holder, { origin: { pid: 1 }, transcript: '/notes', endReason: 'none' });
      assert.deepEqual(plain((await hear(Buffer.from(HELLO_LINE + lineOf(whole)))).boards), [valid]);
    }),
    30,
  ));

test('damaged bytes are refused or harmless, and cost no board that came before them', async () => {
  const outcomes = new Set();
  await check(
    fc.asyncProperty(board, board.map(JSON.stringify).chain(damaged), async (first, bytes) => {
      const { boards, isRefused } = await hear(
        Buffer.concat([Buffer.from(HELLO_LINE + lineOf(first)), bytes, Buffer.from('\n')]),
      );
      assert.deepEqual(plain(boards[0]), first);
      boards.forEach(assertHarmless);
      outcomes.add(isRefused ? 'refused' : `${boards.length} taken`);
    }),
    300,
  );
  assert.ok(outcomes.has('refused') && outcomes.has('2 taken'));
});
