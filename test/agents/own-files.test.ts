// What the agents' own logs and settings add to their payloads. The logs are captured, less their unread parts.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { checkConfig } from '../../src/agents/codex/checks.ts';
import { codex } from '../../src/agents/codex/index.ts';
import { makeSandbox, needs, repoFile, tempFolder, waitFor } from '../rig/index.ts';

test('the bell is left to Codex only where it surely rings, and the doctor warns of a second', (t) => {
  const file = join((process.env.CODEX_HOME = tempFolder(t)), 'config.toml');
  const channel = (env) => codex.ownChannel({ env, shell: { pid: 1, born: 1 } }, '');
  const warns = () => checkConfig(`${file}.absent`).some(({ id }) => id === 'codex.own-bell');
  assert.deepEqual(
    [{ WT_SESSION: '1' }, { WT_SESSION: '1', TMUX: 'a' }, { WT_SESSION: '1', TERM_PROGRAM: 'vscode' }, {}].map(channel),
    ['bell', undefined, undefined, undefined],
  );
  assert.equal(warns(), true);
  writeFileSync(file, '[tui]\nnotifications = false\n');
  assert.deepEqual([channel({ WT_SESSION: '1' }), warns()], [undefined, false]);
});

test("Qwen's own bell is switched off, unless the user has chosen it", needs('linux'), async (t) => {
  for (const [before, terminalBell] of [
    ['{}', false],
    ['{"general": {"terminalBell": true}}', true],
  ]) {
    const { toastbell, home } = makeSandbox(t);
    const file = join(home, '.qwen/settings.json');
    mkdirSync(join(home, '.qwen'));
    writeFileSync(file, before);
    await toastbell(['install', '--agent', 'qwen']);
    assert.deepEqual(JSON.parse(readFileSync(file, 'utf8')).general, { terminalBell });
    await toastbell(['uninstall']);
    assert.equal(readFileSync(file, 'utf8'), before);
  }
});

test("Qwen's failure belongs to its launcher, and not to the process that runs the hook", needs('linux'), async (t) => {
  const { toastbell, home, run, toastbellHome } = makeSandbox(t);
  await toastbell(['install', '--agent', 'qwen']);
  const [{ command }] = JSON.parse(readFileSync(join(home, '.qwen/settings.json'), 'utf8')).hooks.StopFailure[0].hooks;
  await run('/bin/sh', ['-c', '/bin/sh -c "$0"; true', command], {
    input: readFileSync(repoFile('test/payloads/qwen/error.json')),
    env: { QWEN_CODE_LAUNCHER_PID: `${process.pid}` },
  });
  const stored = () => JSON.parse(readFileSync(join(toastbellHome, 'sessions.json'), 'utf8')).sessions[0];
  assert.equal((await waitFor(stored, 'the session')).origin.pid, process.pid);
});
