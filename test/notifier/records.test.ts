import assert from 'node:assert/strict';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { logEvent, readLog } from '../../src/channels/log.ts';
import { readStored, writeStored } from '../../src/notifier/session-store.ts';
import { newSession } from '../../src/sessions/session.ts';
import { tempFolder } from '../rig/index.ts';

test('log and state together stay under 384 KB, and keep the newest', (t) => {
  const home = (process.env.TOASTBELL_HOME = tempFolder(t));
  const event = { sessionId: 'k', cwd: '한'.repeat(999), origin: { env: {} } };
  const sessions = Array.from({ length: 500 }, (_, id) => newSession(`${id}`, event, `${id}`, 0));
  writeStored({ sessions, savedAt: 0, skew: 0, underWay: [] });
  for (let index = 0; index < 2000; index++) {
    logEvent({ event: `${index}`, note: 'x'.repeat(200) });
    assert.ok(readdirSync(home).reduce((sum, name) => sum + statSync(join(home, name)).size, 0) < 384_000);
  }
  assert.equal(readLog().at(-1).event, '1999');
  assert.equal(readStored().sessions[0].id, '0');
});
