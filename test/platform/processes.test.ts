import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { test } from 'node:test';
import { platform } from '../../src/platform/platform.ts';
import { defer, needs } from '../rig/index.ts';

test('ancestors come parent first, and an unknown process has none', needs('posix'), (t) => {
  const child = spawn('cat');
  defer(t, () => child.kill());
  assert.deepEqual(platform.ancestorsOf(child.pid).slice(0, 2), [process.pid, process.ppid]);
  assert.deepEqual(platform.ancestorsOf(-1), []);
});
