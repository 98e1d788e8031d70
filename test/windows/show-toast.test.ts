import assert from 'node:assert/strict';
import { test } from 'node:test';
import { showToast } from '../../src/platform/windows/show-toast.ts';

const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;

test('a process that has shown a toast cannot end at once', (t) => {
  const [show, before] = [t.mock.fn(), timers()];
  showToast({ show }, 'tag', '<toast/>');
  assert.deepEqual(show.mock.calls[0].arguments, ['<toast/>', { tag: 'tag', group: 'toastbell' }]);
  assert.equal(timers(), before + 1);
});
