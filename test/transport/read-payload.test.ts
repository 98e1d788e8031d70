import assert from 'node:assert/strict';
import { PassThrough } from 'node:stream';
import { test } from 'node:test';
import { readPayload } from '../../src/transport/read-payload.ts';

test('a process that was held up past its limit still reads the event', async () => {
  const stream = new PassThrough();
  // From here, Node runs the timers that are due before it reads.
  await new Promise(setImmediate);
  const reading = readPayload(stream, 300);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 350);
  setImmediate(() => stream.end('{}'));
  assert.equal(String(await reading), '{}');
});

test('a stream that never ends is given up, with what it has sent', async () => {
  const stream = new PassThrough();
  stream.write('{"a":');
  assert.equal(String(await readPayload(stream, 200)), '{"a":');
});
