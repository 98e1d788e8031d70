import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { logEvent } from '../../src/channels/log.ts';
import { defer, makeSandbox, needs, repoFile, waitFor } from '../rig/index.ts';

function homeFor(t) {
  const { env, toastbellHome } = makeSandbox(t);
  process.env.TOASTBELL_HOME = toastbellHome;
  function write(...entries) {
    mkdirSync(toastbellHome, { recursive: true });
    for (const entry of entries) logEvent(entry);
  }
  function follow(...flags) {
    const child = spawn(process.execPath, [repoFile('dist/cli.cjs'), 'log', '--follow', ...flags], { env });
    const closed = once(child, 'close');
    defer(t, () => (child.kill(), closed));
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    const until = (pattern) => waitFor(() => pattern.test(output) && output, `${pattern}`);
    return { child, closed, until };
  }
  return { toastbellHome, write, follow };
}

test('--follow prints each event once and in order, through rotations, and events that are alike too', async (t) => {
  const { toastbellHome, write, follow } = homeFor(t);
  write({ event: 'too old' }, { event: 'first' });
  const { until } = follow('--json', '-n', '1');
  await until(/first/);
  const expected = ['first'];
  let output;
  for (let round = 0; round < 5; round++) {
    const events = [...Array(30).fill('alike'), `round ${round}`];
    write(...events.map((event) => ({ event, note: 'x'.repeat(1000) })));
    expected.push(...events);
    output = await until(new RegExp(`round ${round}.*\\n`));
  }
  assert.ok(existsSync(join(toastbellHome, 'events.old.log')));
  assert.deepEqual(
    output.match(/.+/g).map((line) => JSON.parse(line).event),
    expected,
  );
});

test('--follow waits for a home, outlives its removal, and ends with 0 on Ctrl+C', needs('linux'), async (t) => {
  const { toastbellHome, write, follow } = homeFor(t);
  const { child, closed, until } = follow();
  await until(/No events yet/);
  write({ event: 'one' });
  await until(/one/);
  rmSync(toastbellHome, { recursive: true });
  write({ event: 'two' });
  assert.match(await until(/two\n/), /^No events yet\.\n.* one\n.* two\n$/);
  child.kill('SIGINT');
  assert.deepEqual(await closed, [0, null]);
});

test('--follow ends with 0 when its reader has gone', async (t) => {
  const { write, follow } = homeFor(t);
  const { child, closed, until } = follow();
  await until(/No events yet/);
  await once(child.stdout.destroy(), 'close');
  write({ event: 'unread' });
  assert.deepEqual(await closed, [0, null]);
});
