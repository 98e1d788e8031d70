import assert from 'node:assert/strict';
import { dirname, join } from 'node:path';
import { version } from '../../package.json';
import { isRunning, repoFile, snapshot, waitFor } from '../rig/index.ts';
import { hookCounts, makeUser, read, write } from './user.ts';

/** Each agent's name, its folder of payloads, and the events of a request and of a turn's end. */
const AGENTS = {
  gemini: ['Gemini CLI', 'gemini', ['Notification', 'notification-exec'], ['AfterAgent', 'after-agent-short']],
  claude: ['Claude Code', 'claude-code', ['PermissionRequest', 'approval'], ['Stop', 'done']],
  codex: ['Codex', 'codex', ['PermissionRequest', 'approval'], ['Stop', 'done']],
  copilot: ['Copilot CLI', 'copilot', ['notification', 'approval'], ['agentStop', 'done']],
  qwen: ['Qwen Code', 'qwen', ['PermissionRequest', 'approval'], ['StopFailure', 'error']],
} as const;
const ids = Object.keys(AGENTS);

/** Has npm install 0.1.0, makes a session of each agent wait, then has npm install `next` and runs one command of it. */
export async function upgradeWhileInUse(t, released: string, next: string, command: string, npmFlags: string[]) {
  const user = makeUser(t);
  const { file, root, home, run, calls, fakeProgram, notifications, server, notifierPid } = user;
  const prefix = join(root, 'prefix');
  async function npmInstall(from) {
    const env = { PATH: `${user.env.PATH}:${dirname(process.execPath)}`, npm_config_cache: join(root, 'cache') };
    const { code, stderr } = await run('npm', ['install', '--global', '--prefix', prefix, ...npmFlags, from], { env });
    assert.equal(code, 0, stderr);
  }
  async function toastbell(...args) {
    const { code, stdout } = await run(join(prefix, 'bin', 'toastbell'), [...args, '--json']);
    assert.equal(code, 0, stdout);
    return JSON.parse(stdout);
  }
  const board = async () => (await toastbell('sessions')).map(({ id, state, request }) => [id, state, request]);

  // 0.1.0 notifies through this, which prints the server's number.
  fakeProgram('notify-send', 'echo 999');
  write(file('claude'), '{\r\n\t"model": "x"\r\n}');
  write(file('qwen'), '{"ui":{}}');
  const before = snapshot(home);
  await npmInstall(released);
  await toastbell('install', '--agent', ...ids);
  await toastbell('config', 'set', 'quiet.projects', 'scratch');
  await toastbell('config', 'set', 'remind.afterSeconds', '3600');
  const oldHooks = Object.fromEntries(ids.map((id) => [id, JSON.parse(read(file(id))).hooks]));
  function runOldHook(id, [event, name], overrides = {}) {
    const [entry] = oldHooks[id][event];
    const hook = entry.hooks?.[0] ?? entry;
    const captured = JSON.parse(read(repoFile('test/payloads', AGENTS[id][1], `${name}.json`)));
    const timestamp = { string: new Date().toISOString(), number: Date.now() }[typeof captured.timestamp];
    const payload = { ...captured, cwd: user.project, session_id: id, sessionId: id, timestamp, ...overrides };
    const [program, args] = hook.exec ? [hook.exec, hook.args] : ['/bin/sh', ['-c', hook.command]];
    return run(program, args, { input: JSON.stringify(payload) });
  }
  for (const id of ids) await runOldHook(id, AGENTS[id][2]);
  await waitFor(() => calls('notify-send').length === ids.length, 'the notifications of 0.1.0');
  const waiting = await waitFor(async () => {
    const rows = await board();
    return rows.length === ids.length && rows;
  }, 'the board of 0.1.0');
  const [config, oldNotifier] = [read(file('toastbell/config.jsonc')), notifierPid()];

  await npmInstall(next);
  await runOldHook('claude', AGENTS.claude[3], { session_id: 'before any command' });
  await waitFor(() => calls('notify-send').length > ids.length, 'the notifier of 0.1.0, with its package gone');
  await toastbell(command);
  assert.equal(isRunning(oldNotifier), false);
  assert.equal((await toastbell('status')).version, version);
  await waitFor(notifierPid, 'the new notifier');
  const rows = await board();
  assert.deepEqual(rows.slice(0, -1), waiting);
  assert.equal(rows.at(-1)[1], 'done');
  assert.equal(read(file('toastbell/config.jsonc')), config);
  for (const id of ids) assert.deepEqual(new Set(hookCounts(file(id))), new Set([1]));

  for (const [index, id] of ids.entries()) {
    await runOldHook(id, AGENTS[id][3]);
    await waitFor(() => notifications().length > index, `the end of ${id}'s turn`);
  }
  // A wait that was announced again would be among these.
  assert.deepEqual(
    notifications().map(({ title }) => title.split(' · ')[1]),
    ids.map((id) => `${AGENTS[id][0]} ${id === 'qwen' ? 'failed' : 'finished'}`),
  );
  await waitFor(() => server.withdrawals() === ids.length, 'the notifications of 0.1.0 to be closed');
  await toastbell('uninstall', '--purge');
  assert.deepEqual(snapshot(home), before);
}
