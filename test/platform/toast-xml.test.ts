import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { toastXml } from '../../src/platform/windows/toast-xml.ts';
import { seed } from '../rig/seed.ts';

const buttons = [{ label: 'Snooze', uri: 'toastbell://snooze/1' }];

/** The elements of a toast in order. Throws on XML that is illegal or too large. */
function parse(content) {
  const xml = toastXml({ id: '1', title: 'shop', body: 'npm test', buttons, ...content }, false);
  assert.ok(xml.isWellFormed());
  assert.ok(Buffer.byteLength(xml, 'utf8') <= 5120 && Buffer.byteLength(xml, 'utf16le') <= 5120);
  const elements = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => elements.push({ name, ...attributes }));
  parser.on('text', (text) => (elements.at(-1).text = text));
  parser.write(xml).close();
  return elements;
}
const texts = (content) => parse(content).flatMap(({ text }) => text ?? []);

test('a full toast', () => {
  const words = { title: 'shop needs approval', body: 'a && b > "c"\nin <src>', footer: 'Gemini' };
  const xml = toastXml({ id: '1', ...words, buttons }, false);
  assert.equal(
    xml,
    '<toast activationType="protocol" launch="toastbell://focus/1"><visual><binding template="ToastGeneric">' +
      '<text>shop needs approval</text><text>a &amp;&amp; b &gt; &quot;c&quot;\nin &lt;src&gt;</text>' +
      '<text placement="attribution">Gemini</text></binding></visual>' +
      '<audio silent="true"/><actions>' +
      '<action content="Snooze" activationType="protocol" arguments="toastbell://snooze/1"/></actions></toast>',
  );
});

test('a bare toast', () => {
  assert.equal(
    toastXml({ id: '1', title: 'Built', body: '', buttons: [] }, true),
    '<toast activationType="protocol" launch="toastbell://focus/1">' +
      '<visual><binding template="ToastGeneric"><text>Built</text></binding></visual></toast>',
  );
});

test('text that Windows would look up stays text', () => {
  const content = { title: '{x}', body: ' MS-Resource:name', footer: 'a {b}' };
  assert.deepEqual(texts(content), ['\u200b{x}', '\u200bMS-Resource:name', 'a {b}']);
});

test('the body gives way first, between graphemes, and uses the room that is left', () => {
  const title = '日本語'.repeat(50);
  const [shownTitle, body, footer] = texts({ title, body: '👩‍💻&'.repeat(40_000), footer: 'Gemini' });
  assert.deepEqual([shownTitle, footer], [title, 'Gemini']);
  assert.match(body, /^(?:👩‍💻&){200,}(?:👩‍💻)?…$/u);
});

test('an endless title leaves room for the body', () => {
  assert.deepEqual(texts({ title: 'x'.repeat(9000) }), [`${'x'.repeat(117)}…`, 'npm test']);
});

test('any content gives legal XML of a size that Windows takes, with no element of its own', () => {
  const nasty = fc.constantFrom(...'&<>"\0\x1b\v\n\uffff{한', '\ud83d', '\udc69', ']]>', '</text><audio/>', '👩‍💻');
  const piece = fc.string({ unit: fc.oneof(nasty, fc.string({ unit: 'binary', maxLength: 2 })) });
  const text = fc.tuple(piece, fc.constantFrom(1, 1, 20, 2000)).map(([unit, count]) => unit.repeat(count));
  const content = fc.record({ title: text, body: text, footer: text }, { requiredKeys: [] });
  const shape = /^toast visual binding( text){1,3} audio actions action$/;
  const property = fc.property(content, (value) => {
    const names = parse(value).map(({ name }) => name);
    assert.match(names.join(' '), shape);
  });
  fc.assert(property, { seed, numRuns: 300 });
});
