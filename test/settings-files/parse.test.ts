import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseSettings, SettingsSyntaxError, valueAt } from '../../src/settings-files/parse.ts';

const dialects = ['terminal', 'comments', 'strict', 'lenient'];

// The terminal column is what jsoncpp does with each text.
const acceptedBy = {
  '{"a": [1]}': 'terminal comments strict lenient',
  '// one\n{"a": /* two */ 1}': 'terminal comments lenient',
  '{} // end': 'terminal comments lenient',
  '\uFEFF{}': 'terminal lenient',
  '{"a": [1,],}': 'terminal lenient',
  '{"a": 1, // note\n}': 'terminal lenient',
  '{"a": [1, // note\n]}': 'lenient',
  '{"a": [/* none */]}': 'comments lenient',
  '{"a" /* note */ : 1}': 'comments lenient',
  '{"a": "\\ud83d"}': 'comments strict lenient',
  '{"a": "\\ud83d\\ude00 \\\\ud83d"}': 'terminal comments strict lenient',
  '{"a": 1e999}': 'comments strict lenient',
  '{} left over "': 'terminal',
  '{"a": "raw\ttab\nand line"}': 'terminal',
  '{"a": 01}': 'terminal',
  ' \n': 'comments strict lenient',
  '// nothing': 'comments lenient',
  "{'a': 1}": '',
  '{a: 1}': '',
  '{"a": 1,, "b": 2}': '',
  '{"a": {}': '',
  '[]': '',
};

for (const [text, expected] of Object.entries(acceptedBy)) {
  test(`${JSON.stringify(text)} is accepted by: ${expected || 'none'}`, () => {
    const accepting = dialects.filter((dialect) => {
      try {
        return parseSettings(text, dialect);
      } catch (error) {
        assert.ok(error instanceof SettingsSyntaxError, error);
        return false;
      }
    });
    assert.equal(accepting.join(' '), expected);
  });
}

test('an error has the line and the cause', () => {
  const fails = (text, line, cause) => assert.throws(() => parseSettings(text, 'comments'), { line, cause });
  fails('{\r\n"a": 1\r\n"b": 2}', 3, 'a comma is missing');
  fails('{\n"a": 1,\n\n}', 2, 'a trailing comma is not allowed');
  fails('{\n"a": "C:\\Users"}', 2, 'a backslash is not doubled');
});

test('the last of duplicate keys wins whole', () => {
  assert.deepEqual(parseSettings('{"a": {"x": 1}, "a": {"y": 2}}', 'terminal'), { a: { y: 2 } });
});

test('what only Terminal accepts keeps its value', () => {
  assert.deepEqual(parseSettings('{"a": "x\ty", "b": 010, "c": -2.5}', 'terminal'), { a: 'x\ty', b: 10, c: -2.5 });
});

test('keys are only keys', () => {
  const settings = parseSettings('{"__proto__": {"a": 1}, "list": [{"b": 2}]}', 'strict');
  assert.equal(settings.a, undefined);
  assert.equal(valueAt(settings, ['__proto__', 'a']), 1);
  assert.equal(valueAt(settings, ['list', 0, 'b']), 2);
  assert.equal(valueAt(settings, ['list', 'length']), undefined);
  assert.equal(valueAt(settings, ['constructor']), undefined);
});
