// The small parsers. Those of settings files, Markdown, secrets and toast XML have properties of their own.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { actionUri, parseActionUri } from '../src/system/action-uri.ts';
import { recordsFromEnd } from '../src/agents/transcript.ts';
import { loadConfig } from '../src/config/read.ts';
import { expectation, settingKeys } from '../src/config/schema.ts';
import { takeIn } from '../src/notifier/intake.ts';
import { observePane } from '../src/platform/tmux/observe.ts';
import { damaged } from './rig/damaged.ts';
import { payload, tempFolder } from './rig/index.ts';
import { seed } from './rig/seed.ts';

const check = (property, numRuns = 500) => fc.assert(property, { seed, numRuns });

test('a damaged event is ignored or gives bounded, printable text', (t) => {
  process.env.TOASTBELL_HOME = tempFolder(t);
  const events = ['notification-edit-new', 'notification-exec-multiline', 'after-agent-markdown'].map((name) =>
    damaged(JSON.stringify(payload(name))),
  );
  let taken = 0;
  check(
    fc.property(fc.oneof(...events), (bytes) => {
      const sessionEvent = takeIn({ agent: 'gemini', event: 'Notification', payload: bytes }, { env: {} });
      if (!sessionEvent) return;
      taken++;
      const shown = sessionEvent.project + (sessionEvent.detail?.text ?? '');
      assert.ok(shown.isWellFormed() && !/\p{Cc}/u.test(shown) && Buffer.byteLength(shown) < 700);
    }),
  );
  assert.ok(taken > 100);
});

test('a transcript read from its end gives its records in reverse, whatever the lengths of its lines', (t) => {
  const file = join(tempFolder(t), 'chat.jsonl');
  check(
    fc.property(
      fc.array(fc.nat(70_000), { maxLength: 6 }),
      fc.constantFrom('\n', '\r\n'),
      fc.constantFrom('', '\n', '\n{"half'),
      (sizes, end, tail) => {
        const records = sizes.map((size) => ({ text: '한'.repeat(size) }));
        writeFileSync(file, records.map((record) => JSON.stringify(record)).join(end) + tail);
        assert.deepEqual([...recordsFromEnd(file)], records.toReversed());
      },
    ),
    60,
  );
});

test('a damaged configuration gives a valid value for every setting', (t) => {
  const file = join((process.env.TOASTBELL_HOME = tempFolder(t)), 'config.jsonc');
  check(
    fc.property(
      damaged('{"quiet": {"hours": "22:00-07:00", "projects": ["a"]}, /* c */ "push.afterSeconds": 5}'),
      (bytes) => {
        writeFileSync(file, bytes);
        const config = loadConfig();
        assert.deepEqual(
          settingKeys.filter((key) => expectation(key, config[key])),
          [],
        );
        assert.deepEqual(readFileSync(file), bytes);
      },
    ),
  );
});

test('an address is taken if, and only if, it has the exact shape', () => {
  const ID_LENGTHS = new Map(Object.entries({ focus: 16, snooze: 16, review: 16, answer: 32 }));
  const HEX = '0123456789abcdef';
  const hex = (length) => fc.string({ unit: fc.constantFrom(...HEX), minLength: length, maxLength: length });
  const valid = fc.oneof(...[...ID_LENGTHS].map(([action, length]) => hex(length).map((id) => actionUri(action, id))));
  const anyLength = fc
    .tuple(fc.constantFrom(...ID_LENGTHS.keys(), 'allow'), fc.constantFrom(0, 15, 16, 17, 31, 32, 33).chain(hex))
    .map(([action, id]) => actionUri(action, id));
  const odd = fc.constantFrom('', '/', '//', '\n', ' ', '"', '%41', '?allow', '#', 'A', 'g', '0', '\0', '０');
  const edited = fc
    .tuple(valid, fc.oneof(fc.nat(52), fc.constantFrom(0, 99)), fc.nat(1), odd)
    .map(([uri, at, length, put]) => uri.slice(0, at) + put + uri.slice(at + length));
  function expected(uri) {
    const [scheme, gap, action, id = '', ...rest] = uri.split('/');
    const isId = id.length === ID_LENGTHS.get(action) && [...id].every((digit) => HEX.includes(digit));
    return scheme === 'toastbell:' && gap === '' && isId && rest.join('/') === '' ? { action, id } : undefined;
  }
  const taken = new Set();
  check(
    fc.property(fc.oneof(valid, anyLength, edited, valid.chain(damaged).map(String)), (uri) => {
      assert.deepEqual(parseActionUri(uri), expected(uri));
      taken.add(parseActionUri(uri)?.action);
    }),
    3000,
  );
  assert.deepEqual(taken, new Set([...ID_LENGTHS.keys(), undefined]));
});

test("a pane's title is only a title, and a pane is in front only on a focused client", () => {
  check(
    fc.property(
      fc.string({ unit: fc.constantFrom('pane', 'client', ' ', '1', '$0', '%1', '✋') }),
      fc.nat(1),
      fc.nat(1),
      (title, active, focused) => {
        const listing = `pane %0 /dev/pts/0 $0 1 ${title}\npane %1 /dev/pts/1 $0 ${active} ${title}\nclient $0 5 ${focused}\n`;
        const view = observePane(listing, { env: { TMUX_PANE: '%1' }, tty: '/dev/pts/1' });
        assert.deepEqual([view.title, view.isInFront], [title.trim(), active + focused === 2]);
      },
    ),
  );
});
