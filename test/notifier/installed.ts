import assert from 'node:assert/strict';
import { makeSandbox, waitFor } from '../rig/index.ts';

/** A sandbox with toastbell installed, and ways to fire Gemini's hook that also check its silence. */
export async function installed(t, { withCurl = true, env = {} } = {}) {
  const sandbox = makeSandbox(t);
  if (!withCurl) sandbox.fakeProgram('curl', 'exit 127');
  await sandbox.toastbell(['install'], { env });
  const bodies = () => sandbox.notifications().map(({ body }) => body);
  const request = (command, extra = {}) =>
    sandbox.payload('notification-exec', { session_id: command, details: { type: 'exec', command }, ...extra });
  async function fire(input, options = {}, event = 'Notification') {
    const { code, stdout, stderr } = await sandbox.hook(event, input, options);
    assert.deepEqual({ code, stdout, stderr }, { code: 0, stdout: '', stderr: '' });
  }
  async function expectShown(command, options = {}, extra = {}) {
    await fire(request(command, extra), options);
    await waitFor(() => bodies().includes(`Run: ${command}`), `the notification for "${command}"`);
  }
  return { ...sandbox, bodies, request, fire, expectShown };
}
