// The small parsers. Those of settings files, Markdown, secrets and toast XML have properties of their own.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { parseActionUri } from '../src/system/action-uri.ts';
import { recordsFromEnd } from '../src/agents/transcript.ts';
import { loadConfig } from '../src/config/read.ts';
import { expectation, settingKeys } from '../src/config/schema.ts';
import { takeIn } from '../src/notifier/intake.ts';
import { observePane } from '../src/platform/tmux/observe.ts';
import { payload, tempFolder } from './rig/index.ts';

const check = (property, numRuns = 500) => fc.assert(property, { seed: 1, numRuns });

/** The text with a few stretches of its bytes replaced, and perhaps cut short. */
const damaged = (text) =>
  fc
    .tuple(
      fc.array(fc.tuple(fc.nat(text.length), fc.nat(8), fc.uint8Array({ maxLength: 8 })), { maxLength: 4 }),
      fc.nat(3 * text.length),
    )
    .map(([edits, end]) =>
      edits
        .reduce(
          (bytes, [at, length, put]) => Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + length)]),
          Buffer.from(text),
        )
        .subarray(0, end),
    );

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
      const shown = sessionEvent.project + (sessionEvent.request?.text ?? '');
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

test('only an address of the exact shape is taken', () => {
  check(
    fc.property(damaged('toastbell://focus/0123456789abcdef'), (bytes) => {
      const parsed = parseActionUri(bytes.toString());
      if (parsed) assert.equal(bytes.toString().replace(/\/$/, ''), `toastbell://focus/${parsed.id}`);
    }),
  );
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
