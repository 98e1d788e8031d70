import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { platform } from '../../src/platform/platform.ts';
import { isStarting } from '../../src/transport/start.ts';
import { installed } from '../notifier/installed.ts';
import { needs } from '../rig/index.ts';

test("a start lock whose process id is now another program's strands no event", needs('linux'), async (t) => {
  const { expectShown, endNotifier, toastbellHome } = await installed(t);
  const lock = join(toastbellHome, 'starting');
  const { pid, born } = platform.originOfProcess(process.pid, {});
  for (const stale of [`${pid}`, `${pid} ${born - 1}`.padEnd(32)]) {
    await endNotifier();
    writeFileSync(lock, stale);
    await expectShown(`after ${stale.trim()}`);
  }

  await endNotifier();
  process.env.TOASTBELL_HOME = toastbellHome;
  writeFileSync(lock, `${pid} ${born}`.padEnd(32));
  assert.equal(isStarting(), true, 'the lock of a living holder counts');
  writeFileSync(lock, '');
});
