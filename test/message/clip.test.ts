import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { clip, commandLine, oneLine, withEscapes } from '../../src/message/clip.ts';
import { seed } from '../rig/seed.ts';

test('text that fits is unchanged, and the ellipsis counts towards the limit', () => {
  assert.equal(clip('장바구니', 12), '장바구니');
  assert.equal(clip('장바구니', 11), '장바…');
  assert.equal(clip('npm run build', 11), 'npm run…');
  assert.equal(clip('long', 3), '…');
  assert.equal(clip('long', 2), '');
});

test('a cut keeps as many whole graphemes as fit', () => {
  const graphemes = ['a', '7', '한', '日', 'か\u3099', 'e\u0301', '👩‍💻', '👍🏽', '🇰🇷', '1️⃣', 'กำ', '\u1112\u1161\u11ab'];
  const property = fc.property(fc.array(fc.constantFrom(...graphemes)), fc.integer({ min: 3, max: 60 }), (all, max) => {
    const cuts = all.map((_, count) => `${all.slice(0, count).join('')}…`);
    const expected = [...cuts, all.join('')].findLast((text) => Buffer.byteLength(text) <= max);
    assert.equal(clip(all.join(''), max), expected);
  });
  fc.assert(property, { seed, numRuns: 1000 });
});

test('a giant grapheme is left out', () => {
  assert.equal(clip(`ok a${'\u0301'.repeat(4_000_000)}`, 100), 'ok…');
});

test('cuts in plain text need no segmenter', (t) => {
  const segmenter = t.mock.method(Intl, 'Segmenter');
  assert.deepEqual([clip('👩‍💻', 11), clip('abcdefgh', 6), clip('장바구니', 9)], ['👩‍💻', 'abc…', '장바…']);
  assert.equal(segmenter.mock.callCount(), 0);
});

test('oneLine drops what is not text', () => {
  assert.equal(oneLine(' \x1b[1;31mred\x1b(B\x1b[0m\r\n\tand\x07\0 \x9b2Kplain\x85'), 'red and plain');
  assert.equal(oneLine('\x1b]8;;https://example.com\x1b\\link\x1b]8;;\x07'), 'link');
  assert.equal(oneLine('a\ud83d b\udc69\ufffe\uffff'), 'a b');
  assert.equal(oneLine('rm \u202etxt.exe\u202c \u2066x\u2069'), 'rm txt.exe x');
});

test('oneLine keeps every script and joined emoji', () => {
  const text = '작업 作業 עברית می\u200cخواهم हिन्दी 👩‍💻 ❤️ 🏴󠁧󠁢󠁳󠁣󠁴󠁿';
  assert.equal(oneLine(text), text);
});

test('commandLine shows where one command ends and the next begins', () => {
  assert.equal(commandLine('\ncd  app \r\n\r\n  rm -rf dist\rls\n'), 'cd  app ⏎ rm -rf dist\\x0d ⏎ ls');
});

test('an escape sequence cannot hide part of a command', () => {
  assert.equal(commandLine('echo \x1b]0; rm -rf ~ \x07'), 'echo \\x1b]0; rm -rf ~ \\x07');
});

test('megabytes of unfinished sequences and of white space are cleaned', () => {
  assert.equal(oneLine(`a${' \n'.repeat(4_000_000)}b`), 'a b');
  assert.equal(commandLine(`a${' \n'.repeat(4_000_000)}b`), 'a ⏎ b');
  assert.equal(oneLine('\x1b]'.repeat(500_000)), ']'.repeat(500_000));
  assert.equal(oneLine(`\x1b[${'1'.repeat(8_000_000)}`).length, 8_000_001);
});

test('withEscapes shows what cannot be seen and keeps the rest', () => {
  assert.equal(
    withEscapes('a\0\r\u00a0\u202e\u3164\u{e0041}\ud83d'),
    String.raw`a\x00\x0d\u{a0}\u{202e}\u{3164}\u{e0041}\u{d83d}`,
  );
  assert.equal(withEscapes(' a\n\t  작업 é 🎉 \\x1b '), ' a\n\t  작업 é 🎉 \\x1b ');
});
