import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, test } from 'node:test';
import { labelsOf } from '../rig/answering.ts';
import { makeSandbox, needs, repoFile, snapshot, waitFor } from '../rig/index.ts';

const NAMES = {
  antigravity: 'Antigravity CLI',
  claude: 'Claude Code',
  codex: 'Codex',
  copilot: 'Copilot CLI',
  opencode: 'OpenCode',
  qwen: 'Qwen Code',
};
const THEIRS =
  '{\n\t"env": {"A": "1"},\n\t"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "toastbell-extras.sh"}]}]}\n}';

function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

describe('connecting agents', needs('linux'), () => {
  test("every hook works, is silent once toastbell's files are gone, and leaves no trace", async (t) => {
    const { toastbell, home, run, toastbellHome } = makeSandbox(t);
    for (const file of ['.claude/settings.json', '.codex/hooks.json']) write(join(home, file), THEIRS);
    const before = snapshot(home);
    assert.equal((await toastbell(['install', '--agent', 'all'])).code, 0);
    assert.match((await toastbell(['install'])).stdout, /nothing changed/);
    for (const [id, name] of Object.entries(NAMES)) {
      const { words, outcomes } = JSON.parse((await toastbell(['test', 'done', '--agent', id, '--json'])).stdout);
      assert.deepEqual([words.title, outcomes[0].status], [`Test: shop · ${name} finished`, 'ok']);
    }
    const [theirs, ours] = JSON.parse(readFileSync(join(home, '.codex/hooks.json'), 'utf8')).hooks.Stop;
    assert.equal(theirs.hooks[0].command, 'toastbell-extras.sh');

    await toastbell(['uninstall']);
    assert.deepEqual(snapshot(home), before);
    const { code, stdout, stderr } = await run('/bin/sh', ['-c', ours.hooks[0].command], { input: '{}' });
    assert.deepEqual([code, stdout + stderr], [0, '']);
    // Codex's trust is tied to this very text.
    const command = `/bin/sh '${toastbellHome}/bin/hook.sh' codex Stop $PPID >/dev/null 2>&1; exit 0`;
    assert.deepEqual(ours, { hooks: [{ type: 'command', command, timeout: 10 }] });
  });

  test('a sample request has no buttons, whose loss would bring it up again', async (t) => {
    const { toastbell, notifications } = makeSandbox(t);
    await toastbell(['install', '--agent', 'claude']);
    await toastbell(['test', 'approval', '--agent', 'claude']);
    assert.deepEqual(notifications().map(labelsOf), [[]]);
  });

  test('a later install names the others and leaves them; --agent connects and disconnects one', async (t) => {
    const { toastbell, fakeProgram } = makeSandbox(t);
    const connected = async () => JSON.parse((await toastbell(['status', '--json'])).stdout).agents;
    assert.match((await toastbell(['install'])).stdout, /Found no agent, so Gemini CLI is the default/);
    fakeProgram('qwen');
    assert.match((await toastbell(['install'])).stdout, /Qwen Code is here too.*toastbell install --agent qwen/);
    assert.deepEqual(await connected(), ['gemini']);
    await toastbell(['install', '--agent', 'qwen', 'copilot']);
    await toastbell(['uninstall', '--agent', 'gemini,copilot']);
    await toastbell(['doctor', '--fix', '--quick']);
    assert.deepEqual(await connected(), ['qwen']);
    assert.equal((await toastbell(['install', '--agent', 'clod'])).code, 2);
  });

  test("the doctor knows disableAllHooks, and Codex's trust", async (t) => {
    const { toastbell, home, project } = makeSandbox(t);
    await toastbell(['install', '--agent', 'claude', 'codex']);
    const faults = async () =>
      JSON.parse((await toastbell(['doctor', '--quick', '--fix', '--json'])).stdout).checks.flatMap(({ id, status }) =>
        status === 'fault' ? id : [],
      );
    write(join(project, '.claude/settings.json'), '{"disableAllHooks": true}');
    assert.deepEqual(await faults(), ['claude.hooks-enabled', 'codex.trust']);

    write(join(project, '.claude/settings.local.json'), '{"disableAllHooks": false}');
    const events = [
      'user_prompt_submit',
      'permission_request',
      'post_tool_use',
      'interrupt',
      'stop',
      'session_end',
      'pre_tool_use',
    ];
    write(
      join(home, '.codex/config.toml'),
      events.map((event) => `[hooks.state."${home}/.codex/hooks.json:${event}:0:0"]\ntrusted_hash = "x"\n`).join(''),
    );
    assert.deepEqual(await faults(), []);
  });

  test("background work neither finishes a turn nor withdraws a subagent's request", async (t) => {
    const { toastbell, run, toastbellHome, notifications, server } = makeSandbox(t);
    await toastbell(['install', '--agent', 'claude']);
    for (const name of ['approval-subagent', 'done-background-running']) {
      const input = readFileSync(repoFile('test/payloads/claude-code', `${name}.json`));
      await run('/bin/sh', [`${toastbellHome}/bin/hook.sh`, 'claude', JSON.parse(input).hook_event_name], { input });
    }
    await waitFor(
      async () => /other work will wake/.test((await toastbell(['log'])).stdout) && notifications().length,
      'both events',
    );
    assert.match((await toastbell(['sessions'])).stdout, /waiting.*Run: mkdir -p build/);
    assert.deepEqual([notifications().length, server.withdrawals()], [1, 0]);
  });

  test("under Codex's daemon, no terminal is guessed", async (t) => {
    const { toastbell, run, toastbellHome, server } = makeSandbox(t);
    await toastbell(['install', '--agent', 'codex']);
    const input = readFileSync(repoFile('test/payloads/codex/approval.json'));
    const daemon = `sh ${toastbellHome}/bin/hook.sh codex PermissionRequest; true`;
    await run('/bin/sh', ['-c', daemon, 'app-server'], { input, env: { TMUX_PANE: '%1' } });
    const { origin } = await waitFor(
      () => JSON.parse(readFileSync(join(toastbellHome, 'sessions.json'), 'utf8')).sessions[0],
      'the state',
    );
    assert.deepEqual(origin, {
      env: process.platform === 'linux' ? { DBUS_SESSION_BUS_ADDRESS: server.address } : {},
      daemon: origin.daemon,
    });
  });
});
