import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { isRunning, needs, packed, snapshot, suiteScope } from '../rig/index.ts';
import { buildRelease } from '../rig/released.ts';
import { upgradeWhileInUse } from './in-use.ts';
import { hookCounts, makeUser, once, read, write } from './user.ts';

describe('an upgrade from 0.1.0', needs('linux', 'release'), () => {
  const scope = suiteScope();
  let released;
  before(() => void (released = buildRelease(scope)));
  const old = (user, ...args) => user.run(process.execPath, [released, ...args]);

  test("keeps the configuration, the rules and Codex's trusted entries, and uninstall restores every byte", async (t) => {
    const user = makeUser(t);
    const { file, home, toastbell, json, connected, notifierPid } = user;
    write(file('claude'), '{\r\n\t"model": "x"\r\n}');
    write(file('codex'), '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "mine"}]}]}}');
    write(file('.gemini/settings.json'), '{ /* mine */ "ui": {} }');
    write(file('antigravity'), '{"mine": {}}\n');
    const before = snapshot(home);
    await old(user, 'install', '--agent', 'all', '--method', 'bell');
    await old(user, 'config', 'set', 'quiet.hours', '22:00-22:01');
    await old(user, 'approvals', 'allow', 'npm test');
    await old(user, 'approvals', 'mode', 'auto_edit');
    await old(user, 'test');
    const stored = () =>
      ['toastbell/config.jsonc', '.gemini/policies/toastbell.toml', '.gemini/settings.json'].map((path) =>
        read(file(path)),
      );
    const [kept, trusted, notifier] = [stored(), JSON.parse(read(file('codex'))).hooks, notifierPid()];

    assert.equal((await toastbell(['install'])).code, 0);
    assert.deepEqual(await connected(), ['gemini', 'antigravity', 'claude', 'codex', 'copilot', 'qwen']);
    assert.deepEqual(stored(), kept);
    assert.equal(JSON.parse(read(file('claude'))).hooks.PostToolUse, undefined);
    const { hooks } = JSON.parse(read(file('codex')));
    for (const [event, list] of Object.entries(trusted)) assert.deepEqual(hooks[event], list);
    assert.deepEqual((await json(['approvals', 'list'])).rules, [
      { decision: 'allow', kind: 'command', name: 'npm test' },
    ]);
    assert.equal(isRunning(notifier), false);
    assert.equal((await toastbell(['test'])).code, 0);
    await toastbell(['uninstall', '--purge']);
    assert.deepEqual(snapshot(home), before);
  });

  for (const command of ['install', 'status']) {
    test(`by npm and "${command}" keeps each wait, and agents that run the old hooks are heard`, (t) =>
      upgradeWhileInUse(t, join(released, '..', '..'), packed(), command, ['--offline', '--install-links']));
  }

  test('keeps an agent disconnected, whatever approvals wrote', async (t) => {
    const user = makeUser(t);
    await old(user, 'install', '--agent', 'codex');
    await old(user, 'approvals', 'mode', 'auto_edit');
    await user.toastbell(['install']);
    assert.deepEqual(await user.connected(), ['codex']);
  });

  test('in a copy of the home folder leaves the original alone', async (t) => {
    const user = makeUser(t);
    const copy = join(user.root, 'copy');
    await old(user, 'install');
    cpSync(user.home, copy, { recursive: true, verbatimSymlinks: true });
    const original = snapshot(user.home);
    await user.toastbell(['install'], user.as(copy));
    assert.deepEqual(hookCounts(user.file('gemini').replace(user.home, copy)), once(3));
    await user.toastbell(['uninstall'], user.as(copy));
    assert.deepEqual([snapshot(user.home), snapshot(copy)], [original, {}]);
  });
});
