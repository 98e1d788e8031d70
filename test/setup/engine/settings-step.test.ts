import assert from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import {
  agentStep,
  contentsOf,
  geminiWanted,
  install,
  plan,
  read,
  scratch,
  uninstall,
  wantedHooks,
  write,
} from './scratch.ts';

const valueStep = (file, value, override = 'once') => agentStep(file, { values: [{ path: ['a'], value, override }] });

test('a plan writes nothing, and a second run changes nothing', () => {
  const { file, home } = scratch('{"a": 1}\n');
  const planned = plan(valueStep(file, 2));
  assert.deepEqual(planned.changes, ['set a to 2']);
  assert.match(planned.diff(), /^-{"a": 1}\n\+{"a": 2}$/m);
  assert.deepEqual([read(file), existsSync(home)], ['{"a": 1}\n', false]);
  planned.apply();
  assert.deepEqual(plan(valueStep(file, 2)).changes, []);
  uninstall();
  assert.deepEqual([read(file), Object.keys(contentsOf(home))], ['{"a": 1}\n', ['toastbell-home.txt']]);
});

test('a save by the owner between plan and apply is kept', () => {
  const { file } = scratch('{"a": 1}');
  const planned = plan(valueStep(file, 2));
  write(file, '{"a": 1, "b": 1}');
  planned.apply();
  assert.equal(read(file), '{"a": 2, "b": 1}');
});

test('once: a value that the user changed stays, through upgrade, repair and undo', () => {
  const { file } = scratch('{"a": 1}');
  install(valueStep(file, 2));
  write(file, '{"a": 7}');
  const { changes, notes } = install(valueStep(file, 3), true);
  assert.deepEqual([changes, notes], [[], ['a stays 7, as you set it']]);
  assert.deepEqual(uninstall(), ['a stays, as you have changed it']);
  assert.equal(read(file), '{"a": 7}');
});

test('once: a value that was right from the start is not forced back later', () => {
  const { file } = scratch('{"a": 2}');
  install(valueStep(file, 2));
  write(file, '{"a": 7}');
  install(valueStep(file, 2));
  assert.equal(read(file), '{"a": 7}');
});

test('once: only a repair puts back a value that vanished', () => {
  const { file } = scratch('{"b": 1}');
  install(valueStep(file, 2));
  write(file, '{"b": 2}');
  assert.deepEqual(install(valueStep(file, 2)).changes, []);
  install(valueStep(file, 2), true);
  assert.equal(read(file), '{"b": 2, "a": 2}');
  uninstall();
  assert.equal(read(file), '{"b": 2}');
});

test("never: the user's value stays, and ours follows what is wanted", () => {
  const { file } = scratch('{"a": 1}');
  assert.deepEqual(install(valueStep(file, 2, 'never')).changes, []);
  write(file, '{"b": 1}');
  install(valueStep(file, 2, 'never'));
  install(valueStep(file, 3, 'never'));
  assert.equal(read(file), '{"b": 1, "a": 3}');
});

test("always: undo gives the user's latest value, as it was spelt", () => {
  const { file } = scratch('{"a": 1}');
  install(valueStep(file, 2));
  write(file, '{"a": [ 7 /* mine */ ]}');
  install(valueStep(file, 2, 'always'));
  assert.equal(read(file), '{"a": 2}');
  uninstall();
  assert.equal(read(file), '{"a": [ 7 /* mine */ ]}');
});

test('what is no longer wanted is undone', () => {
  const { file, home } = scratch('{"b": 1}');
  install(agentStep(file, geminiWanted()));
  install(agentStep(file, { values: [{ path: ['a'], value: 2, override: 'once' }], hooks: wantedHooks('one', []) }));
  assert.equal(read(file), '{"b": 1, "a": 2}');
  install(agentStep(file, {}));
  assert.deepEqual([read(file), Object.keys(contentsOf(home))], ['{"b": 1}', ['toastbell-home.txt']]);
});

test('a hook is updated in its place, and a look-alike survives', () => {
  const { file } = scratch('{"hooks": {"Stop": [{"command": "toastbell-extras"}]}}');
  install(agentStep(file, { hooks: wantedHooks('one', ['Stop']) }));
  write(file, read(file).replace(/]}}$/, ', {"command": "later"}]}}'));
  install(agentStep(file, { hooks: wantedHooks('two', ['Stop']) }));
  const [, ours, ...rest] = JSON.parse(read(file)).hooks.Stop;
  assert.match(ours.hooks[0].command, / two Stop /);
  assert.equal(rest.length, 1);
  uninstall();
  assert.equal(read(file), '{"hooks": {"Stop": [{"command": "toastbell-extras"}, {"command": "later"}]}}');
});

test('an erased hook comes back, and a command that the user has built around it stays with a note', () => {
  const { file } = scratch('{"b": 1}');
  const step = agentStep(file, { hooks: wantedHooks('one', ['Stop']) });
  install(step);
  write(file, '{"b": 2}');
  install(step);
  const theirs = read(file).replace('"command": "', '"command": "date >>log; ');
  assert.match(theirs, /date/);
  write(file, theirs);
  assert.deepEqual(install(step).changes, []);
  assert.deepEqual(uninstall(), ["a command of yours in hooks.Stop still calls toastbell's hook"]);
  assert.equal(read(file), theirs);
});

test('after the journal is lost, hooks are not doubled and still go', () => {
  const { file, home } = scratch('{"b": 1}');
  install(agentStep(file, { hooks: wantedHooks() }));
  rmSync(home, { recursive: true });
  install(agentStep(file, { hooks: wantedHooks() }));
  assert.equal(JSON.parse(read(file)).hooks.AfterAgent.length, 1);
  uninstall();
  assert.equal(read(file), '{"b": 1}');
});

test('a file that we created goes with its folder, unless the user has added to it', () => {
  const { file, folder } = scratch();
  install(agentStep(file, geminiWanted()));
  write(file, JSON.stringify(JSON.parse(read(file))));
  uninstall();
  assert.deepEqual(contentsOf(folder), {});
  install(agentStep(file, geminiWanted()));
  write(file, JSON.stringify({ theme: 'dark', ...JSON.parse(read(file)) }));
  uninstall();
  assert.equal(read(file), '{"theme":"dark"}');
});

test('an empty file is new, and is empty again afterwards', () => {
  const { file } = scratch('');
  install(valueStep(file, 2));
  assert.equal(read(file), '{\n  "a": 2\n}\n');
  uninstall();
  assert.equal(read(file), '');
});

test('a null or empty container is filled and put back', () => {
  const { file } = scratch('{"general": null, "hooks": { }}');
  install(agentStep(file, geminiWanted()));
  write(file, `// mine\n${read(file)}`);
  uninstall();
  assert.equal(read(file), '// mine\n{"general": null, "hooks": { }}');
});

test('a value of another shape is in the way', () => {
  const { file } = scratch('{"hooks": {"AfterAgent": "ring"}}');
  assert.throws(() => plan(agentStep(file, geminiWanted())), /hooks.AfterAgent is not a list/);
});
