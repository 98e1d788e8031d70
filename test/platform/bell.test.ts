import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { closeSync, constants, openSync, readSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { platform } from '../../src/platform/platform.ts';
import { defer, needs, tempFolder } from '../rig/index.ts';

test('a terminal that is busy for a moment is rung, and one that stays busy is given up', needs('linux'), async (t) => {
  // A full pipe refuses a write as a busy terminal does.
  const tty = join(tempFolder(t), 'tty');
  execFileSync('mkfifo', [tty]);
  const pipe = openSync(tty, constants.O_RDWR | constants.O_NONBLOCK);
  defer(t, () => closeSync(pipe));
  const buffer = Buffer.alloc(writeSync(pipe, Buffer.alloc(1 << 22)));
  assert.equal(await platform.ringBell({ env: {}, tty }), false);

  const ringing = platform.ringBell({ env: {}, tty });
  readSync(pipe, buffer);
  assert.equal(await ringing, true);
  assert.equal(buffer.toString('latin1', 0, readSync(pipe, buffer)), '\x07');
});
