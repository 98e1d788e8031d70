import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeSandbox, needs, offlineSettings, say, shell, startGemini, tool } from '../rig/index.ts';

async function geminiAfter(t, commands, replies) {
  const sandbox = makeSandbox(t);
  mkdirSync(join(sandbox.home, '.gemini'));
  writeFileSync(join(sandbox.home, '.gemini', 'settings.json'), JSON.stringify(offlineSettings));
  for (const args of commands) assert.equal((await sandbox.toastbell(['approvals', ...args])).code, 0);
  const gemini = await startGemini(sandbox, { replies });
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

test('plan mode runs no allowed command', needs('gemini'), async (t) => {
  const commands = [
    ['mode', 'plan'],
    ['allow', 'touch'],
  ];
  const { gemini, files } = await geminiAfter(t, commands, [shell('touch a'), say('All done.')]);
  await gemini.waitForAnswer('All done.');
  assert.deepEqual(files(), []);
});
