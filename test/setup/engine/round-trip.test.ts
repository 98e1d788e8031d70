import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { removeValue, setValue } from '../../../src/settings-files/edit.ts';
import { parseSettings } from '../../../src/settings-files/parse.ts';
import { readSettings } from '../../../src/settings-files/settings-file.ts';
import { seed } from '../../rig/seed.ts';
import { agentStep, geminiWanted, install, plan, read, scratch, terminalStep, uninstall, write } from './scratch.ts';

const runs = { seed, numRuns: 150 };

const blank = fc.constantFrom('', '', ' ', '\n', '\n  ', '\n\t', '  \n\n    ');
const gap = fc.oneof(blank, blank, fc.constantFrom(' // "a": 1,\n', ' /* }, 한글 */ ', '\n  // note\n  ', '/**/'));
const plain = fc.constantFrom('1', 'null', '"a // b"', '"\\"]"', '"😀"', '[ ]', '[1,2]');
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));

/** Texts of objects and arrays in any layout that the dialect allows. */
function texts(trailingComma) {
  const container = (open, member, close) =>
    fc
      .tuple(fc.array(joined(gap, member, gap), { maxLength: 4 }), trailingComma, blank)
      .map(([members, comma, end]) => open + members.join(',') + (members.length > 0 ? comma : '') + end + close);
  const object = (shape) => {
    const pairs = Object.entries({ other: plain, ...shape });
    return container('{', fc.oneof(...pairs.map(([key, value]) => joined(fc.constant(`"${key}":`), gap, value))), '}');
  };
  const file = (shape) =>
    fc
      .tuple(joined(fc.constantFrom('', '\uFEFF'), gap, object(shape), gap), fc.constantFrom('\n', '\r\n'))
      .map(([text, lineEnd]) => text.replaceAll('\n', lineEnd));
  return { file, object, list: container('[', object({}), ']') };
}

const terminal = texts(fc.constantFrom('', ','));
const bell = { bellStyle: fc.constantFrom('"none"', 'true', '[ "window" ]'), bellSound: fc.constant('"mine.wav"') };
const gemini = texts(fc.constant(''));

const owners = {
  terminal: {
    text: terminal.file({
      profiles: fc.oneof(terminal.list, terminal.object({ defaults: terminal.object(bell), list: terminal.list })),
    }),
    step: (file, version) => terminalStep(file, { version: `1.2${4 + version}`, allowOsc777: true }),
  },
  comments: {
    text: gemini.file({
      general: gemini.object({ enableNotifications: fc.constantFrom('true', 'false') }),
      hooks: gemini.object({ AfterAgent: gemini.list }),
    }),
    step: (file, version) => agentStep(file, geminiWanted(`ring ${version}`)),
  },
};

for (const [dialect, { text, step }] of Object.entries(owners)) {
  const roundTrip = (userEdit) => (original) => {
    const { file } = scratch(original);
    install(step(file, 1));
    // Only a file with a sound of its own may need no change.
    assert.ok(read(file) !== original || original.includes('mine.wav'));
    write(file, userEdit(read(file)));
    install(step(file, 2));
    assert.deepEqual(plan(step(file, 2)).changes, []);
    assert.deepEqual(uninstall(), []);
    assert.equal(read(file), userEdit(original));
  };

  test(`${dialect}: install, upgrade and undo give the same bytes`, () => {
    fc.assert(fc.property(text, roundTrip(String)), runs);
  });

  test(`${dialect}: the user's edits in between are all that remains`, () => {
    const userEdit = (before) => `${before.replaceAll('"other"', '"renamed"')}/* later */`;
    fc.assert(fc.property(text, roundTrip(userEdit)), runs);
  });

  test(`${dialect}: after the owner rewrites the file, undo gives the same meaning`, () => {
    const rewritten = (original) => {
      const { file } = scratch(original);
      const before = readSettings(file, dialect);
      install(step(file, 1));
      write(file, JSON.stringify({ added: 1, ...readSettings(file, dialect) }, null, 4));
      uninstall();
      assert.deepEqual(readSettings(file, dialect), { added: 1, ...before });
    };
    fc.assert(fc.property(text, rewritten), runs);
  });
}

test('an edit changes one key and nothing else', () => {
  const changesOneKey = (text, key) => {
    const { [key]: _, ...others } = parseSettings(text, 'terminal');
    assert.deepEqual(parseSettings(removeValue(text, [key]), 'terminal'), others);
    assert.deepEqual(parseSettings(setValue(text, [key], [{}]), 'terminal'), { ...others, [key]: [{}] });
  };
  fc.assert(fc.property(owners.terminal.text, fc.constantFrom('other', 'profiles'), changesOneKey), runs);
});
