import assert from 'node:assert/strict';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { logEvent, readLog } from '../../src/channels/log.ts';
import { readSessions, writeSessions } from '../../src/notifier/session-store.ts';
import { tempFolder } from '../rig/index.ts';

test('log and state together stay under 256 KB, and keep the newest', (t) => {
  const home = (process.env.TOASTBELL_HOME = tempFolder(t));
  const sessions = Array.from({ length: 500 }, (_, id) => ({
    id: `${id}`,
    key: 'k',
    cwd: '한'.repeat(999),
    origin: { env: {} },
  }));
  writeSessions(sessions);
  for (let index = 0; index < 2000; index++) {
    logEvent({ event: `${index}`, note: 'x'.repeat(200) });
    assert.ok(readdirSync(home).reduce((sum, name) => sum + statSync(join(home, name)).size, 0) < 256_000);
  }
  assert.equal(readLog().at(-1).event, '1999');
  assert.equal(readSessions()[0].id, '0');
});
