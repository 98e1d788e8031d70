// The real notifier, between a stand-in for Claude Code and a local Telegram.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { bash, startStandInClaude } from '../rig/answering.ts';
import { isRunning, makeSandbox, needs, waitFor } from '../rig/index.ts';
import { startPushServer } from '../rig/push-server.ts';
import { startTelegram } from '../rig/telegram-server.ts';

async function start(t, more = {}) {
  const [sandbox, telegram] = [makeSandbox(t), await startTelegram(t)];
  const usual = { version: 1, ...telegram.settings, 'push.afterSeconds': 0, 'push.details': true, 'push.answer': true };
  mkdirSync(sandbox.toastbellHome, { recursive: true, mode: 0o700 });
  const configure = (settings) =>
    writeFileSync(join(sandbox.toastbellHome, 'config.jsonc'), JSON.stringify({ ...usual, ...more, ...settings }));
  configure({});
  const claude = await startStandInClaude(sandbox);
  async function ask(payload, agent = claude) {
    const count = telegram.messages.length;
    const hook = await agent.askBeforeDialog(payload);
    const message = await waitFor(() => telegram.messages[count], 'the push');
    const tokens = Object.fromEntries(message.buttons.map(({ text, callback_data }) => [text, callback_data]));
    return {
      ...hook,
      message,
      tokens,
      labels: Object.keys(tokens).join(' '),
      press: (label, who) => telegram.press(message.id, tokens[label], who),
      edited: async () => (await waitFor(() => message.buttons.length === 0, 'the edit'), message.text),
    };
  }
  const log = async () => (await sandbox.toastbell(['log'])).stdout;
  const another = (name) => startStandInClaude(sandbox, { project: join(sandbox.root, name) });
  return { sandbox, telegram, claude, configure, ask, log, another };
}

describe('answering from Telegram', needs('linux'), () => {
  test("the user's press answers, nobody else's does, and polling lasts only while buttons are out", async (t) => {
    const others = await startPushServer(t);
    const { sandbox, telegram, ask, log } = await start(t, others.settings('ntfy', 'webhook'));
    assert.equal(telegram.polls(), 0);
    telegram.refusePolls(502);
    const asked = await ask(bash('npm test'));
    assert.equal(asked.labels, 'Allow Deny');
    await waitFor(telegram.isPolled, 'a second poll');
    await waitFor(() => others.arrived.length >= 2, 'the other pushes');
    const files = readdirSync(sandbox.toastbellHome, { withFileTypes: true }).filter((entry) => entry.isFile());
    const stored = files.map(({ name }) => readFileSync(join(sandbox.toastbellHome, name), 'utf8')).join();
    assert.deepEqual(
      [others.arrived.length, (stored + JSON.stringify(others.arrived)).match(asked.tokens.Allow)],
      [2, null],
    );
    assert.equal(others.to('ntfy')[0].json.actions, undefined);

    asked.press('Deny', { from: 7 });
    asked.press('Deny', { chat: -100 });
    asked.press('Allow');
    assert.deepEqual(await asked.decision(), { behavior: 'allow' });
    assert.match(await asked.edited(), /\nRun: npm test\n\nSent: Allow$/);
    await waitFor(() => !telegram.isPolled() && telegram.replies.length, 'the polling to end');
    assert.deepEqual(telegram.replies, ['Sent: Allow']);
    assert.match(await log(), /HTTP 502[^]*another user[^]*allow, from the telegram/);
  });

  test('a terminal answer edits the message, and its late Allow leaves the same request alone next time', async (t) => {
    const { telegram, claude, ask } = await start(t);
    const first = await ask(bash('make'));
    claude.answerInTerminal();
    assert.match(await first.edited(), /no longer be answered here/);
    first.press('Allow');
    const second = await ask(bash('make'));
    assert.match(await waitFor(() => telegram.replies[0], 'the reply'), /out of date/);
    second.press('Deny');
    assert.deepEqual([await first.decision(), (await second.decision()).behavior], [undefined, 'deny']);
  });

  test('sessions share one poller, and Allow needs the whole request', async (t) => {
    const { telegram, ask, another } = await start(t);
    const masked = await ask(bash('PGPASSWORD=Wint3rGreen psql'));
    const questions = [{ question: 'Which?', options: [{ label: '하나' }, { label: 'Two' }] }];
    const question = await ask({ tool_name: 'AskUserQuestion', tool_input: { questions } }, await another('blog'));
    const long = await ask(bash(`echo ${'word '.repeat(900)}`), await another('docs'));
    await waitFor(telegram.isPolled, 'the poll');
    assert.deepEqual([masked.labels, question.labels, long.labels, telegram.polls()], ['Deny', '하나 Two', 'Deny', 1]);
    question.press('하나');
    assert.deepEqual((await question.decision()).updatedInput.answers, { 'Which?': '하나' });
    masked.press('Deny');
    assert.deepEqual([(await masked.decision()).behavior, long.isWaiting()], ['deny', true]);
  });

  for (const settings of [
    { 'push.answer': undefined },
    { 'push.details': false },
    { 'push.telegram.chatId': '-100' },
  ]) {
    test(`there are no buttons with ${Object.entries(settings)[0]
      .map((part) => part ?? 'unset')
      .join(' ')}`, async (t) => {
      const { telegram, ask, log } = await start(t, settings);
      const { labels } = await ask(bash('ls'));
      await waitFor(async () => /push to Telegram/.test(await log()), 'the log');
      assert.deepEqual([labels, telegram.polls()], ['', 0]);
    });
  }

  test('turning it off takes effect on buttons that are out', async (t) => {
    const { ask, configure } = await start(t);
    const asked = await ask(bash('ls'));
    configure({ 'push.answer': false });
    asked.press('Allow');
    assert.match(await asked.edited(), /no longer/);
    assert.ok(asked.isWaiting());
  });

  test('a second poller is named in the message, a notification and the log', async (t) => {
    const { sandbox, telegram, ask, log } = await start(t);
    telegram.refusePolls(409);
    const asked = await ask(bash('ls'));
    assert.match(await asked.edited(), /a bot of its own/);
    await waitFor(() => sandbox.notifications().some(({ body }) => /a bot of its own/.test(body)), 'the notification');
    assert.match(await log(), /409: another program/);
    assert.deepEqual([asked.isWaiting(), telegram.polls()], [true, 1]);
  });

  for (const signal of ['SIGTERM', 'SIGKILL']) {
    test(`after ${signal} to the notifier the buttons go, and nothing is answered`, async (t) => {
      const { sandbox, claude, telegram, ask } = await start(t);
      const asked = await ask(bash('ls'));
      await waitFor(telegram.isPolled, 'the poll');
      const pid = sandbox.notifierPid();
      process.kill(pid, signal);
      await waitFor(() => !isRunning(pid), 'the notifier to end');
      await asked.edited();
      // The hook has started another notifier, and waits on.
      if (signal === 'SIGKILL') claude.answerInTerminal();
      assert.equal(await asked.decision(), undefined);
    });
  }
});
