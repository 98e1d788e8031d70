import assert from 'node:assert/strict';
import { test } from 'node:test';
import { removeValue, setValue, unwrapValue, wrapValue } from '../../src/settings-files/edit.ts';
import { SettingsSyntaxError } from '../../src/settings-files/parse.ts';

const additions = {
  'a comment stays on its line': ['{\n  "a": 1 // mine\n}', '{\n  "a": 1, // mine\n  "z": 2\n}'],
  'a commented-out key stays': ['{\n  "a": 1\n  // "b": 3,\n}', '{\n  "a": 1,\n  // "b": 3,\n  "z": 2\n}'],
  'a trailing comma': ['{\n  "a": 1,\n}', '{\n  "a": 1,\n  "z": 2,\n}'],
  'tabs, CRLF and a BOM': ['\uFEFF{\r\n\t"a": 1\r\n}\r\n', '\uFEFF{\r\n\t"a": 1,\r\n\t"z": 2\r\n}\r\n'],
  'spaces at a line end': ['{\n  "a": 1  \n\n}', '{\n  "a": 1,  \n  "z": 2\n\n}'],
  'one line': ['{"a":1 /* mine */}', '{"a":1, /* mine */ "z": 2}'],
  'one line that ends in a comment': ['{"a": 1 // mine\n}', '{"a": 1, // mine\n  "z": 2\n}'],
  'only a comment': ['{\n  // mine\n}', '{\n  // mine\n  "z": 2\n}'],
  'an empty object': ['{}\n', '{\n  "z": 2\n}\n'],
  'text after the end': ['{"a": 01} }', '{"a": 01, "z": 2} }'],
};

for (const [name, [before, after]] of Object.entries(additions)) {
  test(`adding and removing a key: ${name}`, () => {
    assert.equal(setValue(before, ['z'], 2), after);
    assert.equal(removeValue(after, ['z']), before);
  });
}

test('new objects are indented like the file', () => {
  assert.equal(
    setValue('{\r\n\t"a": 1\r\n}', ['hooks', 'Stop', 0], { run: 'x' }),
    '{\r\n\t"a": 1,\r\n\t"hooks": {\r\n\t\t"Stop": [\r\n\t\t\t{\r\n\t\t\t\t"run": "x"\r\n\t\t\t}\r\n\t\t]\r\n\t}\r\n}',
  );
  assert.equal(setValue('{"a": 1}', ['b', 'c'], ['x', 'y']), '{"a": 1, "b": { "c": ["x", "y"] }}');
});

test('a blank text gets its braces', () => {
  assert.equal(setValue('', ['a'], 1), '{\n  "a": 1\n}\n');
  assert.equal(setValue('// mine', ['a'], 1), '// mine\n{\n  "a": 1\n}\n');
});

test('replacing a value keeps the comment beside it', () => {
  assert.equal(setValue('{"a": "none" /* mine */}', ['a'], ['x']), '{"a": ["x"] /* mine */}');
});

test('the last duplicate is set, and all are removed', () => {
  assert.equal(setValue('{"a": 1, "a": 2}', ['a'], 3), '{"a": 1, "a": 3}');
  assert.equal(removeValue('{"a": 1, "b": 0, "a": 2}', ['a']), '{"b": 0}');
});

test('any item of an array can go', () => {
  const without = (index) => removeValue('{"a": ["x", "y", "z"]}', ['a', index]);
  assert.deepEqual([0, 1, 2].map(without), ['{"a": ["y", "z"]}', '{"a": ["x", "z"]}', '{"a": ["x", "y"]}']);
});

test('comments around a removed key stay', () => {
  const text = '{\n  "a": 1, // one\n  "b": 2, // two\n  "c": 3\n}';
  assert.equal(removeValue(text, ['b']), '{\n  "a": 1, // one\n  // two\n  "c": 3\n}');
  assert.equal(removeValue('{"a": 1, // one\n"b": 2}', ['b']), '{"a": 1 // one\n}');
});

test('broken text and a value in the way are refused', () => {
  assert.throws(() => setValue('{"a": 1 "b": 2}', ['c'], 3), SettingsSyntaxError);
  assert.throws(() => removeValue('{"a": ', ['a']), SettingsSyntaxError);
  assert.throws(() => setValue('{"a": 1}', ['a', 'b'], 3), /a is not an object/);
});

test('a wrapper comes off unless the user has added to it', () => {
  const wrapped = wrapValue('{"p": [\n1\n]}', ['p'], 'list');
  assert.equal(wrapped, '{"p": { "list": [\n1\n] }}');
  assert.equal(unwrapValue(wrapped, ['p'], 'list'), '{"p": [\n1\n]}');
  for (const text of ['{"p": {"list": [], "more": 1}}', '{"p": {/* mine */ "list": []}}']) {
    assert.equal(unwrapValue(text, ['p'], 'list'), text);
  }
});
