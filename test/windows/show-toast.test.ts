import assert from 'node:assert/strict';
import { test } from 'node:test';
import { showToast } from '../../src/platform/windows/show-toast.ts';

const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;

test('a process that has shown a toast stays for at least 100 ms', (t) => {
  const [show, before] = [t.mock.fn(), timers()];
  const timer = t.mock.method(globalThis, 'setTimeout');
  showToast({ show }, 'tag', '<toast/>');
  assert.deepEqual(show.mock.calls[0].arguments, ['<toast/>', { tag: 'tag', group: 'toastbell' }]);
  assert.equal(timers(), before + 1, 'a timer keeps the process alive');
  assert.ok(timer.mock.calls[0].arguments[1] >= 100);
});
