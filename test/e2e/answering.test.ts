import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bash, labelsOf, notificationWith, press, startStandInClaude } from '../rig/answering.ts';
import { makeSandbox, needs, waitFor } from '../rig/index.ts';

test("a notification's Allow and Deny reach the hook that waits", needs('linux'), async (t) => {
  const sandbox = makeSandbox(t);
  const claude = await startStandInClaude(sandbox);
  const decisions = { Allow: { behavior: 'allow' }, Deny: { behavior: 'deny', message: 'The user has denied this.' } };
  for (const [label, decision] of Object.entries(decisions)) {
    const request = claude.ask(bash('npm test'));
    const shown = await notificationWith(sandbox, label);
    assert.deepEqual([shown.body, ...labelsOf(shown)], ['Run: npm test', 'Allow', 'Deny', 'Snooze 30 min']);
    press(sandbox, shown, label);
    assert.deepEqual(await request.decision(), decision);
    await waitFor(() => sandbox.server.showing().length === 0, 'the withdrawal');
  }
  const { stdout } = await sandbox.toastbell(['log']);
  assert.match(stdout, /allow, from the notification[^]*deny, from the notification/);
  assert.doesNotMatch(stdout, /npm test/);
});
