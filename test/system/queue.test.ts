import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { createQueue } from '../../src/system/queue.ts';

test('jobs run one at a time, and a failure reaches only its own caller', async () => {
  const queue = createQueue();
  const order = [];
  const slow = queue(() => sleep(10).then(() => order.push('slow')));
  const failing = assert.rejects(
    queue(() => Promise.reject(new Error('broken'))),
    /broken/,
  );
  assert.deepEqual(await Promise.all([slow, failing, queue(() => order.push('quick'))]), [1, undefined, 2]);
  assert.deepEqual(order, ['slow', 'quick']);
});
