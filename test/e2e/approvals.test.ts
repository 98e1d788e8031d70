import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeSandbox, needs, offlineSettings, say, shell, startGemini, tool } from '../rig/index.ts';

async function geminiAfter(t, commands, replies, { settings = {}, policies = {}, args = [] } = {}) {
  const sandbox = makeSandbox(t);
  mkdirSync(join(sandbox.home, '.gemini'));
  writeFileSync(join(sandbox.home, '.gemini', 'settings.json'), JSON.stringify({ ...offlineSettings, ...settings }));
  for (const words of commands) assert.equal((await sandbox.toastbell(['approvals', ...words])).code, 0);
  for (const [name, text] of Object.entries(policies))
    writeFileSync(join(sandbox.home, '.gemini', 'policies', name), text);
  const gemini = await startGemini(sandbox, { replies, args });
  await gemini.prompt('go');
  const files = () => readdirSync(sandbox.project).toSorted();
  /** Approves the next request, which must show this text while only these files are there. */
  async function expectRequest(text, expected) {
    await gemini.waitForScreen(text);
    await gemini.waitForTitle('Action Required');
    assert.deepEqual(files(), expected);
    await gemini.approve();
  }
  return { gemini, files, expectRequest };
}

const writeFile = (name) => tool('write_file', { file_path: name, content: 'text' });

test('an allowed command runs unasked; a chained one and an "ask" still ask', needs('gemini'), async (t) => {
  const commands = [
    ['allow', 'touch'],
    ['ask', 'touch d'],
  ];
  const replies = [shell('touch a'), shell('touch b && mkdir c'), shell('touch d'), say('All done.')];
  const { gemini, files, expectRequest } = await geminiAfter(t, commands, replies);
  await expectRequest('touch b && mkdir c', ['a']);
  await expectRequest('touch d', ['a', 'b', 'c']);
  await gemini.waitForAnswer('All done.');
  assert.deepEqual(files(), ['a', 'b', 'c', 'd']);
});

test('auto_edit writes unasked, and "ask" holds for a tool and a harmless command', needs('gemini'), async (t) => {
  const commands = [
    ['mode', 'auto_edit'],
    ['ask', 'glob'],
    ['ask', 'echo'],
  ];
  const replies = [writeFile('a.txt'), tool('glob', { pattern: '*.txt' }), shell('echo hello'), say('All done.')];
  const { gemini, expectRequest } = await geminiAfter(t, commands, replies);
  await expectRequest('*.txt', ['a.txt']);
  await expectRequest('echo hello', ['a.txt']);
  await gemini.waitForAnswer('All done.');
});

test('plan mode keeps its ban on what is allowed or asked for, and asks before a read', needs('gemini'), async (t) => {
  const commands = [
    ['mode', 'plan'],
    ['allow', 'touch'],
    ['ask', 'mkdir'],
    ['ask', 'write_file'],
    ['ask', 'glob'],
  ];
  const replies = [
    shell('touch a'),
    shell('mkdir b'),
    writeFile('c.txt'),
    tool('glob', { pattern: '*.rst' }),
    say('All done.'),
  ];
  const { gemini, files, expectRequest } = await geminiAfter(t, commands, replies);
  await expectRequest('*.rst', []);
  await gemini.waitForAnswer('All done.');
  assert.deepEqual(files(), []);
});

const deny = (prefix, priority) =>
  `[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "${prefix}"\ndecision = "deny"\npriority = ${priority}\n`;

test('a denial stays one under "ask" and "allow", whatever its priority or file', needs('gemini'), async (t) => {
  const commands = [
    ['allow', 'touch'],
    ['ask', 'mkdir'],
    ['ask', 'write_file'],
  ];
  const policies = {
    'a.toml': deny('mkdir a', 500) + deny('touch b', 10),
    'zzz.toml': deny('mkdir c', 0) + deny('touch d', 0),
  };
  const denied = ['mkdir a', 'touch b', 'mkdir c', 'touch d', 'mkdir e && touch d'].map(shell);
  const replies = [...denied, writeFile('f'), shell('touch allowed'), shell('mkdir asked'), say('All done.')];
  const settings = { tools: { exclude: ['write_file'] } };
  const { gemini, files, expectRequest } = await geminiAfter(t, commands, replies, { policies, settings });
  await expectRequest('mkdir asked', ['allowed']);
  await gemini.waitForAnswer('All done.');
  assert.deepEqual(files(), ['allowed', 'asked']);
});

test(
  '"ask" for every command holds under --yolo, but not over an allow rule of the user',
  needs('gemini'),
  async (t) => {
    const policies = { 'mine.toml': deny('touch', 1).replace('deny', 'allow') };
    const replies = [shell('touch a'), shell('echo hello'), say('All done.')];
    const options = { policies, args: ['--yolo'] };
    const { gemini, expectRequest } = await geminiAfter(t, [['ask', 'run_shell_command']], replies, options);
    await expectRequest('echo hello', ['a']);
    await gemini.waitForAnswer('All done.');
  },
);
