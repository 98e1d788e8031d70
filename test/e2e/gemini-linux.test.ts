import assert from 'node:assert/strict';
import { test } from 'node:test';
import { makeSandbox, needs, say, shell, startGemini, tool, waitFor } from '../rig/index.ts';

test('Gemini CLI on Linux: a request, a question, an answer and an error', needs('gemini', 'curl'), async (t) => {
  const sandbox = makeSandbox(t);
  await sandbox.toastbell(['install']);
  const options = ['SQLite', 'Postgres'].map((label) => ({ label, description: label }));
  const ask = tool('ask_user', {
    questions: [{ question: 'Which database?', header: 'Data', type: 'choice', options }],
  });
  // The replies run out in the second turn, which Gemini takes for a model error after some narration.
  const replies = [shell('touch a.txt'), ask, say('All done.'), [...say('I will look.'), ...shell('ls')]];
  const gemini = await startGemini(sandbox, { replies });

  await gemini.prompt('go');
  await gemini.approve();
  await gemini.waitForScreen('Answer Questions');
  await gemini.approve();
  await gemini.waitForAnswer('All done.');
  await gemini.prompt('again');
  await waitFor(() => sandbox.notifications().length >= 4 && gemini.bells() >= 4, 'four notifications and bells');

  const [approval, question, finished, failed] = sandbox.notifications();
  assert.deepEqual([approval.title, approval.body], ['shop · Gemini CLI needs approval', 'Run: touch a.txt']);
  assert.deepEqual([question.title, question.body], ['shop · Gemini CLI has a question', 'Which database?']);
  assert.match(`${finished.title}|${finished.body}`, /^shop · Gemini CLI finished\|All done\.\nTook \d+ s$/);
  assert.equal(failed.title, 'shop · Gemini CLI failed');
  assert.deepEqual([sandbox.notifications().length, gemini.bells()], [4, 4]);
});
