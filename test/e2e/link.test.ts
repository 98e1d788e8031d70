import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { machineOf } from '../../src/transport/link/command.ts';
import { bash, labelsOf, notificationWith, press, pressUntilTaken, startStandInClaude } from '../rig/answering.ts';
import { makeSandbox, needs, waitFor } from '../rig/index.ts';
import { commandIn, startLink } from '../rig/link.ts';
import { startPushServer } from '../rig/push-server.ts';

const rows = async (sandbox) => JSON.parse((await sandbox.toastbell(['sessions', '--json'])).stdout);

test("a machine is named by its command's last word", () => {
  const commands = [
    'ssh -p 22 dev@devbox',
    'docker exec -i box',
    'kubectl exec -i pod/api --',
    'ssh devbox -p 2222',
    'ssh 10.0.0.7 env TOASTBELL_HOME=/opt/bell',
  ];
  assert.deepEqual(
    commands.map((command) => machineOf(command.split(' '))),
    ['devbox', 'box', 'api', 'devbox', '10.0.0.7'],
  );
});

test('a far wait makes one notification, sound and push, and is answered from here', needs('linux'), async (t) => {
  const [near, far, phone] = [makeSandbox(t), makeSandbox(t), await startPushServer(t)];
  const claude = await startStandInClaude(far);
  for (const [sandbox, name] of [
    [near, 'near'],
    [far, 'far'],
  ]) {
    await sandbox.toastbell(['config', 'set', 'push.webhook.url', `${phone.origin}/hook/${name}`]);
    await sandbox.toastbell(['config', 'set', 'push.afterSeconds', '0']);
  }
  const link = startLink(near, ['sh', '-c', 'printf "Welcome\\nno line end"; exec "$@"', '-', ...commandIn(far)]);
  await link.says(/Linked to devbox/);
  await waitFor(async () => (await rows(near))[0]?.state === 'working', 'the far session');

  const request = claude.ask(bash('npm test'));
  const shown = await notificationWith(near, 'Allow');
  assert.deepEqual([shown.title, shown.body], ['shop @ devbox · Claude Code needs approval', 'Run: npm test']);
  assert.match(
    (await near.toastbell(['status'])).stdout + (await near.toastbell(['doctor', '--quick'])).stdout,
    /Linked to devbox, with 1 live session/,
  );
  press(near, shown, 'Allow');
  assert.deepEqual(await request.decision(), { behavior: 'allow' });
  await waitFor(() => near.server.showing().length === 0, 'the withdrawal');
  await waitFor(() => near.calls('paplay').length && phone.arrived.length, 'the sound and the push');
  assert.deepEqual([far.notifications(), far.calls('paplay'), near.calls('paplay').length], [[], [], 1]);
  assert.deepEqual(
    phone.arrived.map(({ url }) => url),
    ['/hook/near'],
  );

  assert.match(
    (await near.toastbell(['focus', 'shop'])).stdout + (await near.toastbell(['log'])).stdout,
    /your terminal for devbox/,
  );
  await far.toastbell(['send', 'Built']);
  await waitFor(() => near.server.showing().some(({ title, body }) => /Built/.test(title + body)), 'the message');
  await link.end();
  await waitFor(async () => (await rows(near)).length === 0, 'the session to leave');
  claude.ask(bash('ls'));
  assert.deepEqual(labelsOf(await notificationWith(far, 'Allow')).slice(0, 2), ['Allow', 'Deny']);
});

test("a snooze over there holds Gemini CLI's alerts here, and the log names the machine", needs('linux'), async (t) => {
  const [near, far] = [makeSandbox(t), makeSandbox(t)];
  await far.toastbell(['install', '--agent', 'gemini']);
  await startLink(near, commandIn(far)).says(/Linked to devbox/);
  const hook = (event, name) =>
    far.hook(event, far.payload(name, { session_id: 'one', timestamp: new Date().toISOString() }));
  const shows = (words) =>
    waitFor(
      () =>
        near.server
          .showing()
          .map(({ title }) => title)
          .join() === `shop @ devbox · Gemini CLI ${words}`,
      words,
    );
  await far.toastbell(['snooze', '10m']);
  await hook('Notification', 'notification-exec');
  await waitFor(async () => /shop @ devbox.*held by snooze/.test((await near.toastbell(['log'])).stdout), 'the hold');
  assert.deepEqual(near.notifications(), []);
  await far.toastbell(['snooze', 'off']);
  await shows('needs approval');
  await waitFor(() => near.calls('paplay').length === 1, 'the sound');
  await hook('AfterAgent', 'after-agent-short');
  await shows('finished');
  assert.deepEqual(far.notifications(), []);
  assert.match((await near.toastbell(['status'])).stdout, /is not set up[^]*Linked to devbox/);
});

test('when a link ends its wait is shown over there, and no link sounds it again', needs('linux'), async (t) => {
  const [near, far] = [makeSandbox(t), makeSandbox(t)];
  const claude = await startStandInClaude(far);
  const link = startLink(near, commandIn(far));
  await waitFor(async () => (await rows(near)).length === 1, 'the far session');
  const request = claude.ask(bash('npm test'));
  await notificationWith(near, 'Allow');
  await waitFor(async () => /handed to the linked/.test((await far.toastbell(['log'])).stdout), 'the confirmation');
  await link.end();
  assert.equal((await notificationWith(far, 'Allow')).body, 'Run: npm test');
  await waitFor(() => near.server.showing().length === 0, 'the withdrawal');

  startLink(near, commandIn(far));
  assert.deepEqual(await pressUntilTaken(near, 'Allow', request), { behavior: 'allow' });
  await waitFor(() => near.server.showing().length + far.server.showing().length === 0, 'both withdrawals');
  assert.deepEqual([near.calls('paplay').length, far.calls('paplay').length], [1, 0]);
});

test("a snooze here holds the far side's push", needs('linux'), async (t) => {
  const [near, far, phone] = [makeSandbox(t), makeSandbox(t), await startPushServer(t)];
  const claude = await startStandInClaude(far);
  const settings = { 'webhook.url': `${phone.origin}/hook/far`, afterSeconds: '0', details: 'true' };
  for (const [key, value] of Object.entries(settings)) await far.toastbell(['config', 'set', `push.${key}`, value]);
  await near.toastbell(['snooze', '10m']);
  const link = startLink(near, commandIn(far));
  await waitFor(async () => (await rows(near)).length === 1, 'the far session');
  const held = claude.ask(bash('make held'));
  await waitFor(async () => /handed to the linked/.test((await far.toastbell(['log'])).stdout), 'the confirmation');
  claude.answerInTerminal();
  await held.ended();
  await waitFor(async () => (await rows(far))[0].state === 'working', 'the answer');

  // A push of the first request would come before that of the second.
  await link.end();
  await claude.askBeforeDialog(bash('make pushed'));
  await waitFor(() => /make pushed/.test(JSON.stringify(phone.arrived)), 'the push with no link');
  assert.equal(phone.arrived.length, 1);
});

test('two machines that link to each other both tell of a wait, and one pushes', needs('linux'), async (t) => {
  const [one, other, phone] = [makeSandbox(t), makeSandbox(t), await startPushServer(t)];
  const claude = await startStandInClaude(one);
  await other.toastbell(['install', '--agent', 'none']);
  for (const [near, far] of [
    [one, other],
    [other, one],
  ]) {
    await near.toastbell(['config', 'set', 'push.webhook.url', `${phone.origin}/hook/one`]);
    await near.toastbell(['config', 'set', 'push.afterSeconds', '0']);
    await startLink(near, commandIn(far)).says(/Linked to devbox/);
  }
  await waitFor(async () => (await rows(other)).length === 1, 'the far session');
  claude.ask(bash('npm test'));
  await waitFor(() => phone.arrived.length > 0, 'the push');
  for (const side of [one, other]) await notificationWith(side, 'Allow');
  await waitFor(() => one.calls('paplay').length && other.calls('paplay').length, 'both sounds');
  assert.deepEqual([one.calls('paplay').length, other.calls('paplay').length, phone.arrived.length], [1, 1, 1]);
});

test('a link that leads back to this machine changes nothing', needs('linux'), async (t) => {
  const near = makeSandbox(t);
  const claude = await startStandInClaude(near);
  await startLink(near, commandIn(near)).says(/Linked to devbox/);
  await waitFor(async () => /connected/.test((await near.toastbell(['log'])).stdout), 'the link');
  claude.ask(bash('npm test'));
  assert.equal((await notificationWith(near, 'Allow')).title, 'shop · Claude Code needs approval');
  assert.equal((await rows(near)).length, 1);
});

test('a machine with no toastbell, or an old one, says what to run', needs('linux'), async (t) => {
  const [near, far] = [makeSandbox(t), makeSandbox(t)];
  const absent = startLink(near, commandIn(far));
  assert.equal(await absent.exited, 1);
  await absent.says(/not set up on devbox[^]*npm start/);
  mkdirSync(join(far.toastbellHome, 'bin'), { recursive: true });
  writeFileSync(join(far.toastbellHome, 'bin', 'hook.cjs'), '');
  await startLink(near, commandIn(far)).says(/Upgrade it on devbox/);
  await startLink(near, scripted(`say({ toastbell: 'link', protocol: 99, version: '9.0.0' })`)).says(
    /9\.0\.0[^]*Upgrade it on this machine/,
  );
  await startLink(near, ['no-such-program']).says(/Cannot run no-such-program: there is no such program/);
});

test('a link ends with an uninstall on either side, and starts no notifier again', needs('linux'), async (t) => {
  const [near, far] = [makeSandbox(t), makeSandbox(t)];
  for (const [side, words] of [
    [near, /has been uninstalled here/],
    [far, /not set up on devbox/],
  ] as const) {
    await Promise.all([near, far].map((one) => one.toastbell(['install', '--agent', 'none'])));
    const link = startLink(near, commandIn(far));
    await link.says(/Linked to devbox/);
    await side.toastbell(['uninstall']);
    await link.says(words);
    assert.deepEqual([await link.exited, side.notifierPid()], [1, undefined]);
  }
});

/** A far side that runs this script and then stays. */
const scripted = (script) => [
  process.execPath,
  '-e',
  `process.stdout.on('error', () => process.exit());
  const say = (message) => process.stdout.write(JSON.stringify(message) + '\\n');
  const hello = () => say({ toastbell: 'link', protocol: 1, version: '0.2.0' });
  const asking = (id, text, more) => ({ id: 's', agent: { id: 'claude', name: 'Claude Code' }, cwd: '/', project: 'far',
    state: 'waiting', since: 0, requests: [{ id, kind: 'approval', detail: { action: 'run', text } }], ...more });
  const board = (...changed) => say({ type: 'board', number: 1, now: 0, ids: changed.map(({ id }) => id), changed });
  process.stdin.on('end', () => process.exit()).resume();
  ${script}`,
];

test('a request whose answer is lost with its link gets its buttons again', needs('linux'), async (t) => {
  const near = makeSandbox(t);
  const offer = { token: 't', parts: [{ kind: 'command', text: 'ls' }], wholeText: 'ls' };
  const script = `hello(); const session = asking('r', 'ls'); session.requests[0].offer = ${JSON.stringify(offer)};
    board(session);
    process.stdin.on('data', (chunk) => (/"answer"/.test(chunk) ? process.exit() : say({ type: 'beat' })));`;
  const link = startLink(near, scripted(script));
  for (const cuts of [1, 2])
    await pressUntilTaken(near, 'Deny', {
      isWaiting: () => link.output().split('out of reach').length <= cuts,
      decision() {},
    });
});

const MISBEHAVIOUR = {
  'an endless banner': [`process.stdout.write('hello\\n'.repeat(1e5))`, /does not speak/],
  garbage: [`hello(); process.stdout.write(Buffer.from([0xff, 0, 1, 10]))`, /not a message/],
  'a board of the wrong shape': [`hello(); board(asking(7, 'ls'))`, /not a message/],
  'too many sessions': [
    `hello(); board(...Array.from({ length: 999 }, (_, id) => asking('r', 'ls', { id: '' + id })))`,
    /not a message/,
  ],
  'an endless line': [`hello(); process.stdout.write('x'.repeat(2e7))`, /too long a line/],
  'a flood of messages': [`hello(); process.stdout.write('{"type":"beat"}\\n'.repeat(1e5))`, /too much/],
  'a flood of requests': [`hello(); for (let id = 0; id < 1000; id++) board(asking('' + id, 'ls'))`, /too much/],
};

test('a far side that sends garbage or floods is refused, and the notifier goes on', needs('linux'), async (t) => {
  const near = makeSandbox(t);
  const claude = await startStandInClaude(near);
  const notifier = near.notifierPid();
  for (const [name, [script, cause]] of Object.entries(MISBEHAVIOUR)) {
    const link = startLink(near, scripted(script), name);
    await link.says(new RegExp(`is refused: .*${cause.source}`));
    await link.end();
  }
  claude.ask(bash('npm test'));
  await notificationWith(near, 'Allow');
  await waitFor(() => near.server.showing().length === 1, 'only the near request');
  assert.equal(near.notifierPid(), notifier);
});

test('a far side is masked again, and can neither see nor touch anything here', needs('linux'), async (t) => {
  const near = makeSandbox(t);
  const claude = await startStandInClaude(near);
  const request = claude.ask(bash('make secret-plan'));
  await notificationWith(near, 'Allow');
  const [[{ id }], heard] = [await rows(near), join(near.root, 'heard')];
  const script = `hello(); process.stdin.pipe(require('fs').createWriteStream(${JSON.stringify(heard)}));
    for (const type of ['stop', 'act', 'answer', 'open', 'cut']) say({ type, id: '${id}', action: 'dismiss', machine: 'x' });
    board(asking('r', 'mysql --password=Harbor77light \\x1b[2J', { id: '${id}', origin: { pid: ${claude.pid} }, transcript: '/etc/passwd' }));`;
  startLink(near, scripted(script));
  const far = await waitFor(
    () => near.server.showing().find(({ title }) => title.startsWith('far @ devbox')),
    'the far request',
  );
  assert.deepEqual([far.body, ...labelsOf(far)], ['Run: mysql --password=••• \\x1b[2J', 'Snooze 30 min']);
  await waitFor(() => readFileSync(heard, 'utf8').includes('"taken"'), 'the far side to hear back');
  await sleep(300);
  assert.deepEqual([near.server.showing().length, request.isWaiting()], [2, true]);
  const stored = JSON.parse(readFileSync(join(near.toastbellHome, 'sessions.json'), 'utf8')).sessions.find(
    (one) => one.far,
  );
  assert.deepEqual([stored.origin.pid, stored.transcript], [undefined, undefined]);
  assert.doesNotMatch(readFileSync(heard, 'utf8'), /secret-plan|shop/);
});
