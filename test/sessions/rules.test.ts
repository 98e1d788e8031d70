import { taskBeside } from '../../src/message/wording.ts';
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { boardRows } from '../../src/notifier/board.ts';
import { isInQuietHours } from '../../src/sessions/quiet.ts';
import { timeline } from './timeline.ts';

const PHONE = { 'push.webhook.url': 'http://127.0.0.1/' };
const CERTAIN = { isCertain: true };
const [WORKING, WAITING, IDLE] = ['working', 'waiting', 'idle'].map((state) => ({ state }));

/** A timeline that starts with a request whose dialog is open. */
async function waiting(settings = {}, observation = {}) {
  const line = timeline(settings);
  await line.see('a', { ...WORKING, ...observation });
  await line.event('a', 'approval', CERTAIN);
  await line.see('a', WAITING);
  return line;
}

/** Each step is a time in seconds to run to, an observation of "a", or the kind of an event with its fields. */
async function play(line, ...steps) {
  for (const step of steps) {
    if (typeof step === 'number') await line.until(step);
    else if (Array.isArray(step)) await line.event('a', ...step);
    else await line.see('a', step);
  }
  return line.effects();
}

describe('requests', () => {
  for (const observation of [WORKING, IDLE, { isGone: true }, { isTerminalClosed: true }]) {
    test(`one goes within a second of ${JSON.stringify(observation)}`, async () => {
      assert.deepEqual(await play(await waiting(), 10, observation, 600), ['0 show a sound', '11 withdraw a']);
    });
  }

  test('one that another hook allows brings nothing, though its dialog flickers', async () => {
    const steps = [WORKING, ['approval'], WAITING, 0.15, WORKING, 90, ['progress'], 100];
    assert.deepEqual(await play(timeline(PHONE), ...steps), []);
  });

  test('a claim shows once its dialog has lasted, also behind a slow hook', async () => {
    assert.deepEqual(await play(timeline(), WORKING, ['approval'], WAITING, 0.3), ['0 show a sound']);
    const line = timeline();
    assert.deepEqual(await play(line, WORKING, ['approval'], 30, WAITING, 40), ['32 show a sound']);
    assert.equal(line.words().body, 'Run: a');
  });

  test('a dialog that comes very late brings its notification back, with no second sound', async () => {
    const steps = [WORKING, ['approval', CERTAIN], 9, WAITING, 60];
    assert.deepEqual(await play(timeline(), ...steps), ['0 show a sound', '5 withdraw a', '11 show a']);
  });

  test('a dialog with no hook is a request, and a hook that follows only adds the words', async () => {
    const steps = [['prompt'], 3, WAITING, 6, ['approval'], 60];
    assert.deepEqual(await play(timeline(), ...steps), ['5 show a sound', '6 show a']);
  });

  test('two that read alike stay until each is answered, and no other tool closes one', async () => {
    const steps = [['approval'], ['approval'], 2, ['progress', { requestKey: 'b' }], 4, ['progress'], 6, ['progress']];
    assert.deepEqual(await play(timeline(), ...steps), ['0 show a sound', '0 show a x2', '4 show a', '6 withdraw a']);
  });

  test("the end of an answered request's tool leaves the next one that reads alike", async () => {
    const steps = [1, WORKING, 5, ['approval', CERTAIN], WAITING, 7, ['progress'], 30];
    assert.deepEqual(await play(await waiting(), ...steps), ['0 show a sound', '2 withdraw a', '5 show a sound']);
  });

  test("one that comes after its turn's end is dropped, unless its dialog is there", async () => {
    const turn = { turnId: 'one' };
    const line = timeline(PHONE);
    assert.deepEqual(await play(line, ['prompt', turn], 5, ['done', turn], ['approval', turn], 50), ['5 show a sound']);
    assert.match(line.words().title, /finished/);
    const sentOn = [WORKING, ['prompt', turn], ['done', turn], 2, ['approval', turn], WAITING, 10];
    assert.deepEqual(await play(timeline(), ...sentOn), ['2 show a sound']);
  });

  test("a subagent's outlives its parent's turn", async () => {
    const sub = { subagent: 'b' };
    const steps = [['approval', sub], 4, ['done', { hold: 'agents' }], 20, ['progress', sub], 21, ['prompt'], ['done']];
    assert.deepEqual(await play(timeline(), ...steps), ['0 show a sound', '20 withdraw a', '21 show a sound']);
  });

  test("an agent's list of requests is the truth, and takes over from its hook with no second sound", async () => {
    const listed = (...keys) => ({
      requests: keys.map((key) => ({ key, kind: 'approval', detail: { action: 'run', text: key } })),
    });
    const steps = [['approval'], 4, listed('x'), 9, listed('x', 'y'), ['approval'], 14, listed('y'), 19, listed(), 30];
    assert.deepEqual(await play(timeline(), ...steps), [
      '0 show a sound',
      '5 show a',
      '9 show a x2 sound',
      '15 show a',
      '20 withdraw a',
    ]);
  });
});

describe('results', () => {
  test('a turn that leaves a server running finishes within 15 s, and says so', async () => {
    const line = timeline();
    assert.deepEqual(await play(line, ['prompt'], ['done', { hold: 'command', hasCommand: true }], IDLE, 60), [
      '10 show a sound',
    ]);
    assert.match(line.words().footer, /A command still runs/);
  });

  test('a turn that another hook sends on finishes once, at the end', async () => {
    const steps = [WORKING, ['prompt'], ['done'], 20, ['done', { isRepeat: true }], IDLE, 60];
    assert.deepEqual(await play(timeline(), ...steps), ['20 show a sound']);
  });

  test('an agent that says when it is idle finishes then, however slowly another hook sends it on', async () => {
    const stop = (sentAt) => ['done', { sentAt, expectsIdle: true }];
    const first = [stop(1), 8, ['prompt', { sentAt: 8 }], 12, stop(12), 14, ['idle', { sentAt: 14 }]];
    const second = [20, ['prompt', { sentAt: 20 }], stop(21), 90, ['idle', { sentAt: 90 }], 200];
    assert.deepEqual(await play(timeline(), ...first, ...second), [
      '14 show a sound',
      '20 withdraw a',
      '90 show a sound',
    ]);
    assert.deepEqual(await play(timeline(), stop(1), 60), ['10 show a sound']);
    assert.deepEqual(await play(timeline(), ['idle', { sentAt: 1 }], stop(2), 200), ['120 show a sound']);
  });

  test('an idle agent ends a turn that was cut short, and a failure that it has overtaken still shows', async () => {
    const line = timeline();
    assert.deepEqual(await play(line, ['prompt', { sentAt: 1 }], 5, ['idle', { sentAt: 5 }]), []);
    assert.equal(line.sessions()[0].state, 'done');
    assert.deepEqual(await play(line, ['failed', { sentAt: 4 }]), ['5 show a sound']);
  });

  describe('one that is unseen when a silent turn comes', () => {
    const lasting = { outlastsTurns: true };
    const begin = [IDLE, ['done', lasting], 60, WORKING, 62, ['prompt', { isAutomatic: true }], ['progress'], 64];
    const end = [['done', { ...lasting, isSilent: true, detail: { action: 'answer', text: 'b' } }], IDLE, 70];

    test('stays with its own words, until the user types', async () => {
      const line = timeline();
      await play(line, ...begin);
      assert.equal(line.sessions()[0].state, 'working');
      assert.deepEqual(await play(line, ...end), ['0 show a sound']);
      assert.deepEqual([line.sessions()[0].state, line.sessions()[0].result.detail.text], ['done', 'a']);
      assert.deepEqual(await play(line, ['prompt']), ['0 show a sound', '70 withdraw a']);
    });

    test("gives way to the last turn's result", async () => {
      assert.deepEqual(await play(timeline(), ...begin, IDLE, ['done'], 90), ['0 show a sound', '64 show a sound']);
    });

    test('gives way to a request, and does not come back', async () => {
      const steps = [...begin, ['approval', CERTAIN], WAITING, 66, ['progress'], ...end];
      assert.deepEqual(await play(timeline(), ...steps), ['0 show a sound', '64 show a sound', '66 withdraw a']);
    });
  });

  test('the turns of a goal are silent, and its end sounds', async () => {
    const turn = (at) => [at, ['done', { hold: 'agents' }], IDLE, at + 0.3, WORKING];
    const steps = [WORKING, ['prompt'], ...turn(10), ...turn(20), 30, ['done', { hold: 'agents' }], IDLE, 60];
    assert.deepEqual(await play(timeline(), ...steps), ['31 show a sound']);
  });

  test('no hold lasts without end', async () => {
    assert.deepEqual(await play(timeline(), ['done', { hold: 'agents' }], 900), ['120 show a sound']);
    assert.deepEqual(await play(timeline(), WORKING, ['done'], 900), ['600 show a sound']);
  });

  test('a failure is a state of its own, and an answer that asks is a question', async () => {
    const line = timeline();
    await line.event('a', 'failed');
    await line.event('b', 'done', { detail: { action: 'answer', text: 'Which one?' } });
    assert.deepEqual(
      line.sessions().map(({ state }) => state),
      ['failed', 'waiting'],
    );
    assert.deepEqual(line.words(), { title: 'b · It has a question', body: 'Which one?', footer: undefined });
  });

  for (const [text, state] of [
    ['Which do you prefer? SQLite; Postgres', 'waiting'],
    ['Shall I also update cart.test.ts? Let me know.', 'waiting'],
    ['Want me to push it? If so, I will open a pull request.', 'waiting'],
    ['Why did it fail? The cache was stale.', 'done'],
    ['The dialog now says "Do you want to save?" on exit.', 'done'],
  ]) {
    test(`an answer leaves its session ${state}: ${text}`, async () => {
      const line = timeline();
      await line.event('a', 'done', { detail: { action: 'answer', text } });
      assert.equal(line.sessions()[0].state, state);
    });
  }

  test('a failure that fires no event is observed where the terminal is hidden too', async () => {
    const failure = { action: 'say', text: 'Quota exceeded' };
    const steps = [['prompt', { origin: { env: {} }, transcript: 'log' }], 62, { failure }, 3600];
    assert.deepEqual(await play(timeline(), ...steps), ['65 show a sound']);
  });

  test('one goes at a visit, which takes input, and is never reminded', async () => {
    const steps = [['done'], { ...IDLE, isInFront: true, inputAt: -1 }, 900, { inputAt: 900_000 }, 910];
    assert.deepEqual(await play(timeline(), ...steps), ['0 show a sound', '901 withdraw a']);
  });

  test("a script's outlives its process and its terminal, but not a quit or a tab closed later", async () => {
    assert.deepEqual(await play(timeline(), WORKING, ['done'], 0.1, ['end'], { isGone: true }, 30), ['0 show a sound']);
    assert.deepEqual(
      await play(timeline(), { isGone: true, isTerminalClosed: true }, ['done'], { isTerminalClosed: false }, 30),
      ['0 show a sound'],
    );
    for (const later of [{ isGone: true }, { isTerminalClosed: true }])
      assert.deepEqual(await play(timeline(), ['done'], 20, later, 30), ['0 show a sound', '21 withdraw a']);
  });

  test("a run inside another agent's command brings nothing, and one in a terminal of its own does", async () => {
    const { event, effects } = timeline();
    await event('parent', 'prompt', { origin: { env: {}, pid: 7, tty: 'one' } });
    await event('nested', 'done', { ancestors: [8, 7], origin: { env: {}, pid: 9 } });
    await event('own', 'done', { ancestors: [8, 7], origin: { env: {}, pid: 10, tty: 'two' } });
    assert.deepEqual(effects(), ['0 show own sound']);
  });

  test('a turn reported twice is one turn', async () => {
    assert.deepEqual(await play(timeline(), ['done'], 4, ['done']), ['0 show a sound']);
  });

  test('a loop over an agent is one counting notification, one sound and one push', async () => {
    const { until, see, event, effects, sessions } = timeline({ ...PHONE, 'push.afterSeconds': 10 });
    for (const turn of [1, 2, 3]) {
      await event(`run${turn}`, 'done', { cwd: '/work/shop' });
      await see(`run${turn}`, { isGone: true });
      await until(turn * 20);
    }
    await until(300);
    assert.deepEqual(effects(), ['0 show run1 sound', '10 push run1', '20 show run2 x2', '40 show run3 x3']);
    assert.deepEqual(
      sessions().map(({ id }) => id),
      ['id0'],
    );
  });

  test('two terminals in one project are no burst, and are told apart by their tasks', async () => {
    const { event, effects, words } = timeline();
    for (const tty of ['one', 'two'])
      await event(tty, 'done', { cwd: '/work/shop', project: 'shop', task: `Fix ${tty}`, origin: { env: {}, tty } });
    assert.deepEqual(
      [effects(), words().title],
      [['0 show one sound', '0 show two sound'], 'shop (Fix two) · It finished'],
    );
  });

  test('two sessions on one branch have their tasks on the board, unless details are off', async () => {
    const { event, sessions } = timeline();
    for (const tty of ['one', 'two'])
      await event(tty, 'approval', { project: 'shop', branch: 'main', task: `Fix ${tty}`, origin: { env: {}, tty } });
    const labels = (isOn) =>
      boardRows(sessions(), 0, { language: 'en', 'privacy.details': isOn }).map(({ project }) => project);
    assert.deepEqual(labels(true), ['shop (Fix one)', 'shop (Fix two)']);
    assert.deepEqual(labels(false), ['shop (main)', 'shop (main)']);
    const rows = (some) => boardRows(some, 0, { language: 'en', 'privacy.details': true });
    const tasks = (some) => rows(some).map(taskBeside);
    assert.ok(
      rows(sessions()).every(({ task }) => task.startsWith('Fix ')),
      'a script still gets each task',
    );
    assert.deepEqual(tasks(sessions()), ['', ''], 'a task is told once');
    assert.deepEqual(tasks(sessions().slice(0, 1)), ['Fix one']);
  });

  test('a session keeps its project in a subfolder', async () => {
    const { event, sessions } = timeline();
    await event('shop', 'prompt');
    await event('shop', 'done', { cwd: '/work/shop/src', project: 'src' });
    assert.equal(sessions()[0].project, 'shop');
  });
});

describe('quiet when looking', () => {
  const looking = (settings?) => waiting(settings, { isInFront: true, inputAt: -10_000 });
  const HELD = '0 hold a quiet.whenLooking';

  test('an answer at the tab means no alert at all', async () => {
    assert.deepEqual(await play(await looking(PHONE), 5, WORKING, 600), [HELD]);
  });

  test('it shows once the user goes to another window, locks the screen or stops typing', async () => {
    assert.deepEqual(await play(await looking(), 5, { isInFront: false, inputAt: 5000 }, 60), [HELD, '6 show a sound']);
    assert.deepEqual(await play(await looking(), 60), [HELD, '20 show a sound']);
    const locked = await looking();
    await locked.until(5);
    locked.world.locked = true;
    assert.deepEqual(await play(locked, 60), [HELD, '6 show a sound']);
  });

  test('a turn that the user watched end is not announced when they move on', async () => {
    const steps = [{ isInFront: true, inputAt: 0 }, ['done'], 5, { isInFront: false, inputAt: 5000 }, 60];
    assert.deepEqual(await play(timeline(), ...steps), [HELD]);
  });

  test('`send` and `test` are never held', async () => {
    const { event, effects, pause } = timeline({ 'events.approval': false });
    await pause('snooze');
    await event('sent', 'message', { agent: undefined });
    await event('tried', 'approval', { test: 'audible' });
    assert.deepEqual(effects(), ['0 show sent sound', '0 show tried sound']);
  });
});

describe('reminders and the phone', () => {
  test('an ignored request is pushed once and reminded twice', async () => {
    const expected = ['0 show a sound', '60 push a', '120 remind a sound', '600 remind a sound'];
    assert.deepEqual(await play(await waiting(PHONE), 3600), expected);
    assert.deepEqual(
      await play(timeline(PHONE), ['approval', { endsWithEvent: true, origin: { env: {} } }], 3600),
      expected,
    );
  });

  test('one that is not known to be open is neither', async () => {
    assert.deepEqual(await play(timeline(PHONE), ['approval'], 900), ['0 show a sound']);
  });

  test('a visit ends both and leaves the notification, which `dismiss` takes', async () => {
    const line = await waiting(PHONE);
    assert.deepEqual(await play(line, 30, { isSelected: true, inputAt: 30_000 }, 900), ['0 show a sound']);
    await line.act('a', 'dismiss');
    assert.deepEqual(await play(line, 1000), ['0 show a sound', '900 withdraw a']);
  });

  test('sessions that are due together share a sound', async () => {
    const { until, see, event, effects } = await waiting();
    await until(3);
    await see('b', WAITING);
    await event('b', 'approval', CERTAIN);
    await until(130);
    assert.deepEqual(effects().slice(2), ['120 remind a sound', '123 remind b']);
  });

  test('a locked screen pushes at once, and 0 pushes even while the user looks', async () => {
    const locked = await waiting(PHONE);
    locked.world.locked = true;
    assert.deepEqual(await play(locked, 90), ['0 show a sound', '0 push a']);
    const always = await waiting({ ...PHONE, 'push.afterSeconds': 0 }, { isInFront: true, inputAt: 0 });
    assert.deepEqual(always.effects(), ['0 hold a quiet.whenLooking', '0 push a']);
  });

  test('the first push address gets no old result', async () => {
    const line = timeline();
    await play(line, ['done'], 300);
    line.world.config = { ...line.world.config, ...PHONE };
    await line.pause(undefined);
    assert.deepEqual(await play(line, 900), ['0 show a sound']);
  });
});

describe('pauses and mutes', () => {
  test('a snooze pauses everything, and ends with one notification of who waits and who has finished', async () => {
    const { until, see, event, effects, pause, words } = await waiting(PHONE);
    await pause('snooze');
    await until(10);
    for (const name of ['b', 'answered']) await event(name, 'approval');
    await event('finished', 'done');
    await see('answered', WORKING);
    await until(1800);
    await pause(undefined);
    assert.deepEqual(effects().slice(1), [
      '10 hold b snooze',
      '10 hold answered snooze',
      '10 hold finished snooze',
      '1800 summary a+b+finished sound',
    ]);
    assert.equal(
      words().body,
      'a · It needs approval\nb · It needs approval · May have been answered\nfinished · It finished',
    );
    await see('a', { isGone: true });
    await until(1810);
    assert.deepEqual(effects().slice(5), ['1801 withdraw a', '1801 summary b+finished']);
  });

  test('quiet hours may span midnight', () => {
    const isQuietAt = (hour) => isInQuietHours(hour * 60, { 'quiet.hours': '22:00-7:00' });
    assert.deepEqual([21.9, 22, 0, 6.9, 7].map(isQuietAt), [false, true, true, true, false]);
  });

  test('quiet projects, with their subfolders and worktrees, and short turns are never shown or pushed', async () => {
    const { until, event, effects } = await waiting({
      ...PHONE,
      'quiet.projects': ['A', '/work/b/'],
      'quiet.minTurnSeconds': 30,
    });
    await event('inner', 'approval', { cwd: '/work/b/inner' });
    await event('tree', 'approval', { repository: '/work/b' });
    await event('src', 'approval', { cwd: '/work/a/src', repository: '/work/a' });
    await event('short', 'done', { turnMs: 29_000 });
    await event('bb', 'done', { turnMs: 31_000 });
    await until(900);
    const held = ['a', 'inner', 'tree', 'src'].map((name) => `0 hold ${name} quiet.projects`);
    assert.deepEqual(effects(), [...held, '0 hold short quiet.minTurnSeconds', '0 show bb sound', '60 push bb']);
  });

  test('a muted session is silent until it is unmuted, and then shows what still waits', async () => {
    const line = await waiting(PHONE);
    await line.act('a', 'mute');
    await line.until(50);
    await line.act('a', 'unmute');
    assert.deepEqual(line.effects(), ['0 show a sound', '0 withdraw a', '0 hold a mute', '50 show a']);
  });
});

describe('work that only an observation shows', () => {
  test('holds "finished" for as long as it goes on, and ten minutes more', async () => {
    const steps = [{ ...WORKING, subagentMs: 0 }, ['done', { hold: 'agents' }], 1500, { subagentMs: undefined }, 3000];
    assert.deepEqual(await play(timeline(), ...steps), ['2100 show a sound']);
  });

  test("takes back a turn's end that a later tool has outlasted, but not for an earlier tool", async () => {
    const effects = (toolEndMs) =>
      play(timeline(), WORKING, ['done'], 10, { toolEndMs }, 12, { ...IDLE, toolEndMs: undefined }, 60);
    assert.deepEqual(await effects(1000), []);
    assert.match((await effects(20_000)).join(), /^1\d show a sound$/);
  });
});

test('a session at rest is observed less often while its window is behind another', async () => {
  async function withdrawnAt(isBehind) {
    const line = await waiting({}, { isBehind });
    return (await play(line, 20.5, WORKING, 30)).at(-1);
  }
  assert.deepEqual([await withdrawnAt(false), await withdrawnAt(true)], ['21 withdraw a', '24 withdraw a']);
});
