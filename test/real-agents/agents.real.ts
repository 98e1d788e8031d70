// npm run test:agents. Not named *.test.ts, so that `npm test` leaves it out.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { type Sandbox, waitFor } from '../rig/index.ts';
import { connect } from './drive.ts';
import { BUILD, type Call, claude, codex, copilot, qwen, REFUSED } from './profiles.ts';

for (const profile of [claude, codex, copilot, qwen]) {
  test(profile.name, async (t) => {
    const { sandbox, start } = await connect(t, profile);
    const { toastbell, project, toastbellHome } = sandbox;
    const agent = await start();
    const stored = () => JSON.parse(readFileSync(join(toastbellHome, 'sessions.json'), 'utf8')).sessions;

    const expected = { shown: [] as string[], bells: 0, withdrawn: 0, board: [] as string[] };
    const actual = async () => ({
      shown: sandbox.notifications().map(({ title, body }) => `${title}: ${body.replace(/ \d+ s$/, ' …')}`),
      bells: agent.bells(),
      withdrawn: sandbox.calls('dbus-send').length,
      board: JSON.parse((await toastbell(['sessions', '--json'])).stdout).map(
        (row) => `${row.project} ${row.agent} ${row.state} ${row.request}`,
      ),
    });
    /** All that has happened since the start must be as expected, so nothing extra or late gets through. */
    async function settle(state: string, request = '') {
      expected.board = [`shop ${profile.name} ${state} ${request}`];
      let seen;
      await waitFor(async () => isDeepStrictEqual((seen = await actual()), expected), '', { interval: 300 }).catch(
        async () => {
          console.log(agent.screen(), (await toastbell(['log'])).stdout);
          assert.deepEqual(seen, expected);
        },
      );
    }
    function shows(title: string, body: string) {
      expected.shown.push(`shop · ${profile.name} ${title}: ${body}`);
      expected.bells++;
    }
    async function asks(task: string, title: string, words: string) {
      await agent.prompt(`task-${task}`);
      shows(title, words);
      await settle('waiting', words);
    }
    async function finishes() {
      shows('finished', 'All done.\nTook …');
      await settle('done', 'All done.');
      // By the next prompt.
      expected.withdrawn++;
    }

    t.diagnostic('a request, a reminder, a Yes to a slow command, and the answer');
    await asks('build', 'needs approval', `Run: ${BUILD}`);
    const [{ origin }] = stored();
    await toastbell(['config', 'set', 'remind.afterSeconds', '4']);
    await waitFor(() => sandbox.notifications().length > 1, 'the reminder');
    await toastbell(['config', 'unset', 'remind.afterSeconds']);
    shows('needs approval', `Run: ${BUILD}\nWaiting for …`);
    await settle('waiting', `Run: ${BUILD}`);
    await agent.answer('build', 'Enter');
    await waitFor(() => existsSync(join(project, 'started')), 'the command to run');
    expected.withdrawn++;
    await settle('working');
    writeFileSync(join(project, 'built'), '');
    await finishes();
    // The request's hook ran in the background, and this one did not.
    assert.deepEqual(stored()[0].origin, origin);
    assert.match(readFileSync(`/proc/${origin.pid}/cmdline`, 'utf8'), new RegExp(profile.id));

    t.diagnostic('Esc');
    await asks('refuse', 'needs approval', `Run: ${REFUSED}`);
    await agent.answer('refuse', 'Escape');
    expected.withdrawn++;
    await settle('done');

    t.diagnostic('an edit');
    await asks('edit', 'needs approval', profile.editWords);
    await agent.answer('edit', 'Enter');
    expected.withdrawn++;
    await finishes();
    assert.equal(readFileSync(join(project, 'notes.txt'), 'utf8'), 'one\n');

    if (profile.question) {
      t.diagnostic('a question');
      await asks('ask', 'has a question', 'Which database?');
      await agent.answer('ask', 'Enter');
      expected.withdrawn++;
      await finishes();

      t.diagnostic('Esc at a question');
      await asks('skip', 'has a question', 'Which database?');
      await agent.answer('skip', 'Escape');
      expected.withdrawn++;
      await (profile.goesOnWithoutAnswer ? finishes() : settle('done'));
    }

    t.diagnostic("a model's error");
    await agent.prompt('task-fail');
    shows('failed', `${profile.errorWords}\nTook …`);
    await settle('done', profile.errorWords);

    await agent.quit();
    const { board, shown, bells } = await actual();
    assert.deepEqual([board, shown, bells], [[], expected.shown, expected.bells]);
  });
}

const titlesOf = ({ notifications }: Sandbox) => notifications().map(({ title }) => title.split(' ').at(-1));

test("beside a server of Claude Code's, an Esc is seen and later turns finish", async (t) => {
  const serve: Call = ['Bash', { command: BUILD, run_in_background: true }, claude.shell(BUILD)[2]];
  const { sandbox, start } = await connect(t, claude, { serve });
  const agent = await start();
  await agent.prompt('task-serve');
  await agent.answer('serve', 'Enter');
  await agent.waitForScreen('All done.');
  await agent.prompt('task-refuse');
  await agent.answer('refuse', 'Escape');
  await waitFor(() => sandbox.calls('dbus-send').length === 2, 'both withdrawals');
  await agent.prompt('task-talk');
  await waitFor(() => titlesOf(sandbox).length > 2, 'the answer');
  assert.deepEqual(titlesOf(sandbox), ['approval', 'approval', 'finished']);
  writeFileSync(join(sandbox.project, 'built'), '');
});

test("Copilot's retries and subagents bring no alert, and a script's failure does", async (t) => {
  const task = { agent_type: 'explore', name: 'look', description: 'A step.', prompt: 'task-talk' };
  const { sandbox, start } = await connect(t, copilot, { retry: ['task', task, ''] });
  const agent = await start();
  await agent.prompt('task-retry');
  await agent.waitForScreen('Explore');
  await waitFor(() => titlesOf(sandbox).includes('finished'), 'the answer');
  await agent.quit();
  assert.deepEqual(titlesOf(sandbox), ['finished']);

  await start({ welcome: [], command: `copilot -p task-fail; echo ${copilot.ready}; cat` });
  await waitFor(() => titlesOf(sandbox).length > 1, 'the failure');
  assert.deepEqual(titlesOf(sandbox), ['finished', 'failed']);
  assert.match(sandbox.notifications()[1].body, /mock failure/);
});

test("Codex's trust outlasts a second install, and in Windows Terminal its own bell is the only one", async (t) => {
  const { sandbox, start } = await connect(t, codex);
  const trust = async () =>
    JSON.parse((await sandbox.toastbell(['doctor', '--quick', '--json'])).stdout).checks.find(
      ({ id }) => id === 'codex.trust',
    ).status;
  assert.equal(await trust(), 'fault');
  const first = await start();
  await waitFor(async () => (await trust()) === 'ok', 'the trust');
  await first.quit();

  await sandbox.toastbell(['install', '--agent', 'codex']);
  const config = join(sandbox.home, '.codex/config.toml');
  writeFileSync(config, readFileSync(config, 'utf8').replace('notifications = false\n', ''));
  const command = `env -u TMUX -u TMUX_PANE -u TERM_PROGRAM WT_SESSION=1 ${codex.command}`;
  const agent = await start({ welcome: [], command });
  await agent.prompt('task-edit');
  await agent.answer('edit', 'Enter');
  await waitFor(() => sandbox.notifications().length >= 2 && agent.bells() >= 2, 'two notifications and bells');
  assert.equal(await trust(), 'ok');
  assert.deepEqual([sandbox.notifications().length, agent.bells()], [2, 2]);
  await agent.quit();
});
