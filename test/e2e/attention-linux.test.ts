import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { defer, makeSandbox, needs, repoFile, waitFor } from '../rig/index.ts';
import { startTmux } from '../rig/tmux.ts';
import { followTwoSessions, webhookAt } from './two-sessions.ts';

test('in tmux, toasts and the board follow two real Gemini sessions', needs('gemini', 'curl'), async (t) => {
  const sandbox = makeSandbox(t);
  const file = join(sandbox.root, 'pushes');
  const server = spawn(process.execPath, [repoFile('test/rig/guest/webhook.cjs'), file]);
  defer(t, () => server.kill());
  // Started from here, the notifier shares the webhook's network, which Gemini's panes do not.
  await sandbox.toastbell(['install']);
  await sandbox.toastbell(['test', 'done']);
  await followTwoSessions(sandbox, join(sandbox.root, 'blog'), 'touch a && sleep 100', {
    ...(await webhookAt(file)),
    titles: () => sandbox.notifications().map(({ title }) => title),
    withdrawn: () => sandbox.server.withdrawals(),
  });
});

test('in tmux, a key in the pane of a finished session withdraws its toast', needs('tmux', 'curl'), async (t) => {
  const sandbox = makeSandbox(t);
  await sandbox.toastbell(['install']);
  const [inner, outer] = [await startTmux(t, sandbox.env), await startTmux(t, sandbox.env)];
  const event = JSON.stringify(sandbox.payload('after-agent-short'));
  const hook = `sh ${sandbox.toastbellHome}/bin/hook.sh gemini AfterAgent`;
  const agent = inner.open(`echo "socket \${TMUX%%,*} end"; read go; echo '${event}' | ${hook} $$; cat`);
  const [, socket] = await waitFor(() => /socket (\S+) end/.exec(agent.screen()), 'the socket');
  const user = outer.open(`TMUX= exec tmux -S ${socket} attach`);
  await user.waitForScreen('socket');
  agent.press('Enter');
  await waitFor(() => sandbox.notifications().length === 1, 'the notification');
  assert.equal(sandbox.server.withdrawals(), 0);
  await waitFor(() => (user.type('x'), sandbox.server.withdrawals() === 1), 'the withdrawal', { interval: 300 });
});
