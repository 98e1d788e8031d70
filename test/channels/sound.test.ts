import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { makeSound } from '../../src/channels/sound.ts';
import { defer, makeSandbox, needs, tempFolder, waitFor } from '../rig/index.ts';
import { startTmux } from '../rig/tmux.ts';

test('a tmux session that no client shows gets the chime, and one that is shown the bell', needs('tmux'), async (t) => {
  const { env, calls } = makeSandbox(t);
  const file = join(tempFolder(t), 'origin');
  const pane = (await startTmux(t, env)).open(`echo "$TMUX $TMUX_PANE $(tty)" >${file}; echo ready; cat`);
  await pane.waitForScreen('ready');
  const [TMUX, TMUX_PANE, tty] = readFileSync(file, 'utf8').trim().split(' ');
  process.env.PATH = env.PATH;
  const sound = async (agentRings) =>
    (await makeSound('bell', 100, { env: { TMUX, TMUX_PANE }, tty }, agentRings)).map(({ detail }) => detail);

  for (const agentRings of [false, true]) {
    assert.deepEqual(await sound(agentRings), ['no terminal is attached to its tmux session', 'played chime']);
  }
  assert.equal(calls('paplay').length, 2);

  const client = spawn('tmux', ['-S', TMUX.split(',')[0], '-C', 'attach'], { env });
  defer(t, () => client.kill());
  let said = '';
  client.stdout.on('data', (text) => (said += text));
  await waitFor(() => said.includes('%session-changed'), 'the client');
  assert.deepEqual(await sound(false), ['rang in the terminal']);
});
