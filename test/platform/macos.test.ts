import assert from 'node:assert/strict';
import { test } from 'node:test';
import { notificationCenter } from '../../src/platform/macos/notifications.ts';
import { makeSandbox, needs } from '../rig/index.ts';

test('the words reach osascript as arguments, never as script', needs('posix'), async (t) => {
  const { env, calls } = makeSandbox(t);
  process.env.PATH = env.PATH;
  const [title, body] = ['-e 가게', '" & (do shell script "x") & "'];
  await notificationCenter.show({ id: '1', title, body, footer: 'Took 3 s' }, false);
  const [args] = calls('osascript');
  assert.deepEqual(args.slice(-3), ['--', title, `${body}\nTook 3 s`]);
  assert.doesNotMatch(args.slice(0, -3).join(), /shell|가게/);
});
