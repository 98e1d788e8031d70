import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { bash, notificationWith, startStandInClaude } from '../rig/answering.ts';
import { makeSandbox, needs, repoFile } from '../rig/index.ts';
import { shellQuote } from '../rig/tmux.ts';

test('only a process that does not descend from the agent may answer', needs('linux'), async (t) => {
  const sandbox = makeSandbox(t);
  const script = join(sandbox.root, 'caller.cjs');
  const entryPoints = [repoFile('test/rig/guest/caller.ts')];
  buildSync({ entryPoints, outfile: script, bundle: true, platform: 'node', logLevel: 'error' });
  const claude = await startStandInClaude(sandbox);
  const request = claude.ask(bash('npm publish'));
  await notificationWith(sandbox, 'Allow');

  const besideAgent = (command) => sandbox.run('/bin/sh', ['-c', command]);
  async function call(run, token, pid = '') {
    const { stdout, stderr } = await run(`node ${shellQuote(script)} ${token} ${pid}`);
    assert.equal(stderr, '');
    const { board, outcome } = JSON.parse(stdout);
    const [{ text, buttons }] = board.rows[0].requests;
    assert.match(text, /npm publish/);
    return { canAnswer: board.canAnswer, buttons, outcome };
  }

  const { buttons, ...user } = await call(besideAgent, 'none');
  assert.deepEqual(user, { canAnswer: true, outcome: 'stale' });
  const { token } = buttons.find(({ choice }) => choice === 'allow');

  const refused = { canAnswer: false, buttons: [], outcome: 'refused' };
  const inOwnSession = (command) => claude.run(`setsid --wait sh -c ${shellQuote(`${command}; true`)}; true`);
  assert.deepEqual(await call(claude.run, token), refused, "the agent's child");
  assert.deepEqual(await call(inOwnSession, token), refused, 'a later descendant');
  assert.deepEqual(await call(claude.run, token, process.pid), refused, "under the id of a process of the user's");
  assert.deepEqual(await call(claude.run, token, sandbox.notifierPid()), refused, "under the notifier's id");
  assert.ok(request.isWaiting());

  assert.equal((await call(besideAgent, token)).outcome, 'sent');
  assert.deepEqual(await request.decision(), { behavior: 'allow' });
});
