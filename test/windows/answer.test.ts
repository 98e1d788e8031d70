import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { bash } from '../rig/answering.ts';
import { buttonsOf, showingToasts, startWindowsClaude, toastWith, uriOf } from '../rig/answering-windows.ts';
import { makeWindows, needs, suiteScope, waitFor } from '../rig/index.ts';
import { bothShells } from '../rig/windows.ts';

async function setUp(scope, options) {
  const windows = await makeWindows(scope, options);
  const claude = await startWindowsClaude(windows);
  // The user is elsewhere.
  await windows.openTerminal();
  async function ask(payload, label) {
    claude.answerInTerminal();
    await waitFor(() => showingToasts(windows).every(({ actions }) => !actions.length), 'the last request to go');
    const request = claude.ask(payload);
    const toast = await toastWith(windows, label);
    return { ...request, toast, uri: uriOf(toast, label) };
  }
  return { windows, claude, ask };
}

describe("a toast's buttons", needs('wine'), () => {
  const scope = suiteScope();
  let windows, claude, ask;
  before(async () => ({ windows, claude, ask } = await setUp(scope)));

  for (const [label, decision] of [
    ['Allow', { behavior: 'allow' }],
    ['Deny', { behavior: 'deny', message: 'The user has denied this.' }],
  ]) {
    test(`${label} makes the waiting hook print the decision`, async () => {
      const request = await ask(bash(`mkdir 한글-${label}`), label);
      assert.deepEqual(buttonsOf(request.toast), ['Allow', 'Deny', 'Snooze 30 min']);
      assert.equal(request.toast.texts[1], `Run: mkdir 한글-${label}`);
      assert.ok(request.isWaiting());
      await windows.click(request.uri);
      assert.deepEqual(await request.decision(), decision);
      const { code, stderr } = await request.ended();
      assert.deepEqual([code, stderr], [0, '']);
    });
  }

  test('a long command has Review in place of Allow', async () => {
    const request = await ask(bash(`echo ${'word '.repeat(40)}`), 'Review');
    assert.deepEqual(buttonsOf(request.toast).toSorted(), ['Deny', 'Review', 'Snooze 30 min']);
    assert.match(request.uri, /^toastbell:\/\/review\//);
    claude.answerInTerminal();
    assert.equal(await request.decision(), undefined);
  });

  test('a stale Allow tells the user, and leaves the next request alone', async () => {
    const first = await ask(bash('npm test'), 'Allow');
    claude.answerInTerminal();
    assert.equal(await first.decision(), undefined);
    const next = await ask(bash('npm test'), 'Deny');
    await windows.click(first.uri);
    await waitFor(() => windows.toasts().some(({ texts }) => texts[0] === 'Nothing was answered'), 'the message');
    assert.ok(next.isWaiting());
    await windows.click(next.uri);
    assert.equal((await next.decision()).behavior, 'deny');
  });

  test('a click that the agent has started is refused, and the same one from the user is taken', async () => {
    const request = await ask(bash('npm publish'), 'Allow');
    const click = ({ run }) => run(windows.nodeExe, [`${windows.toastbellHome}\\bin\\click.cjs`, request.uri]);
    assert.equal((await click(claude.terminal)).code, 2);
    assert.match((await windows.toastbell(['log'])).stdout, /nothing was answered: refused/);
    assert.ok(request.isWaiting());
    assert.equal((await click(windows)).code, 0);
    assert.deepEqual(await request.decision(), { behavior: 'allow' });
  });
});

for (const [shell, options] of bothShells) {
  test(`a long answer that is not ASCII comes whole through ${shell}`, needs('wine'), async (t) => {
    const { windows, ask } = await setUp(t, options);
    const question = '어느 "DB"를 쓸까요?';
    const choices = ['한글 é', 'Postgres'].map((label) => ({ label, description: `🐘 $HOME \\ ${'é '.repeat(300)}` }));
    const tool_input = { questions: [{ question, header: 'Data', multiSelect: false, options: choices }] };
    const request = await ask({ tool_name: 'AskUserQuestion', tool_input }, '한글 é');
    await windows.click(request.uri);
    const updatedInput = { ...tool_input, answers: { [question]: '한글 é' } };
    assert.deepEqual(await request.decision(), { behavior: 'allow', updatedInput });
  });
}
