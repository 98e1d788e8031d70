import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { nextLookMs } from '../../src/sessions/pace.ts';
import { defaults } from '../../src/config/schema.ts';
import { timeline } from './timeline.ts';

const PHONE = { 'push.webhook.url': 'http://127.0.0.1/' };

/** A timeline that starts with a request whose dialog is open. */
function waiting(settings = {}, sight = {}) {
  const line = timeline(settings);
  line.see('a', { activity: 'working', ...sight });
  line.event('a', 'approval');
  line.see('a', { activity: 'waiting' });
  return line;
}

describe('toasts that leave', () => {
  for (const sight of [{ activity: 'working' }, { activity: 'idle' }, { isGone: true }, { isTerminalClosed: true }]) {
    test(`a request goes within 2 s of ${JSON.stringify(sight)}`, () => {
      const { until, see, effects } = waiting();
      until(10);
      see('a', sight);
      until(600);
      assert.deepEqual(effects, ['0 show a sound', '11 withdraw a']);
    });
  }

  test('a title that still says "Working" while hooks run does not count as an answer', () => {
    const { until, see, event, effects } = timeline();
    see('a', { activity: 'working' });
    event('a', 'approval');
    until(4);
    see('a', { activity: 'waiting' });
    until(60);
    assert.deepEqual(effects, ['0 show a sound']);
  });

  test('a dialog that comes very late brings its toast back, with its request and no second sound', () => {
    const { until, see, event, effects, board } = timeline();
    see('a', { activity: 'working' });
    event('a', 'approval');
    until(9);
    see('a', { activity: 'waiting' });
    until(60);
    assert.deepEqual(effects, ['0 show a sound', '5 withdraw a', '10 show a']);
    assert.equal(board.sessions[0].notice.requests[0].text, 'a');
  });

  test('a dialog with no hook before it is a request', () => {
    const { until, see, event, effects } = timeline();
    event('a', 'idle');
    until(3);
    see('a', { activity: 'waiting' });
    until(60);
    assert.deepEqual(effects, ['4 show a sound']);
  });

  test('two requests at once are one toast and one sound; one after the other are two', () => {
    const { until, event, effects, world } = waiting();
    event('a', 'approval', { request: { action: 'run', text: 'b' }, sentAt: world.now + 5 });
    until(2);
    event('a', 'approval', { request: { action: 'run', text: 'c' } });
    assert.deepEqual(effects, ['0 show a sound', '0 show a x2', '2 show a sound']);
  });

  test("a tool's end answers its own request only", () => {
    const { until, event, effects } = waiting();
    event('a', 'working', { request: { action: 'run', text: 'another' } });
    until(5);
    event('a', 'working');
    assert.deepEqual(effects, ['0 show a sound', '5 withdraw a']);
  });

  test('a finished turn goes at a visit, which takes input, and is never reminded', () => {
    const { until, see, event, effects, world } = timeline();
    event('a', 'done');
    see('a', { activity: 'idle', isInFront: true, inputAt: world.now - 1 });
    until(900);
    see('a', { inputAt: world.now });
    until(910);
    assert.deepEqual(effects, ['0 show a sound', '901 withdraw a']);
  });

  test("a script's result outlives its process and its terminal, but not a quit or a tab closed later", () => {
    const { until, see, event, effects } = timeline();
    for (const name of ['script', 'task', 'quit', 'closed']) event(name, 'done');
    see('script', { isGone: true });
    see('task', { isGone: true, isTerminalClosed: true });
    until(0.15);
    see('task', { isTerminalClosed: false });
    until(20);
    see('quit', { isGone: true });
    see('closed', { isTerminalClosed: true });
    until(30);
    assert.deepEqual(effects.slice(4), ['21 withdraw quit', '21 withdraw closed']);
  });
});

describe('quiet when looking', () => {
  const looking = (settings) => {
    const { world } = timeline();
    return waiting(settings, { isInFront: true, inputAt: world.now - 10_000 });
  };
  const HELD = '0 hold a quiet.whenLooking';

  test('an answer at the tab means no alert at all', () => {
    const { until, see, effects } = looking(PHONE);
    until(5);
    see('a', { activity: 'working' });
    until(600);
    assert.deepEqual(effects, [HELD]);
  });

  test('it shows once the user goes to another window, locks the screen or stops typing', () => {
    const [switched, locked, idle] = [looking(), looking(), looking()];
    for (const line of [switched, locked]) line.until(5);
    switched.see('a', { isInFront: false, inputAt: switched.world.now });
    locked.world.isLocked = true;
    for (const line of [switched, locked, idle]) line.until(60);
    assert.deepEqual(switched.effects, [HELD, '6 show a sound']);
    assert.deepEqual(locked.effects, [HELD, '6 show a sound']);
    assert.deepEqual(idle.effects, [HELD, '20 show a sound']);
  });

  test('a turn that the user watched end is not announced when they move on', () => {
    const { until, see, event, effects, world } = timeline();
    see('a', { isInFront: true, inputAt: world.now });
    event('a', 'done');
    until(5);
    see('a', { isInFront: false, inputAt: world.now });
    until(60);
    assert.deepEqual(effects, [HELD]);
  });

  test('`send` and `test` are never held', () => {
    const { see, event, effects, world } = timeline({ 'events.approval': false });
    world.snoozedUntil = Infinity;
    see('sent', { isInFront: true, inputAt: world.now });
    event('sent', 'message', { agent: undefined });
    event('toastbell-test-1', 'approval');
    assert.deepEqual(effects, ['0 show sent sound', '0 show toastbell-test-1 sound']);
  });
});

describe('reminders and the phone', () => {
  test('an ignored request is pushed once and reminded twice', () => {
    const { until, effects } = waiting(PHONE);
    until(7200);
    assert.deepEqual(effects, ['0 show a sound', '60 push a', '120 remind a sound', '600 remind a sound']);
  });

  test('one that is not known to be open is not reminded', () => {
    const { until, event, effects } = timeline();
    event('a', 'approval');
    until(900);
    assert.deepEqual(effects, ['0 show a sound']);
  });

  test('a visit ends both, and leaves the toast', () => {
    const { until, see, effects, world } = waiting(PHONE);
    until(30);
    see('a', { isSelected: true, inputAt: world.now });
    until(900);
    assert.deepEqual(effects, ['0 show a sound']);
  });

  test('sessions that are due together share a sound', () => {
    const { until, see, event, effects } = waiting();
    until(3);
    see('b', { activity: 'waiting' });
    event('b', 'approval');
    until(130);
    assert.deepEqual(effects.slice(2), ['120 remind a sound', '123 remind b']);
  });

  test('a locked screen pushes at once, and 0 pushes even while the user looks', () => {
    const locked = waiting(PHONE);
    locked.world.isLocked = true;
    locked.until(90);
    assert.deepEqual(locked.effects, ['0 show a sound', '0 push a']);
    const always = waiting({ ...PHONE, 'push.afterSeconds': 0 }, { isInFront: true, inputAt: locked.world.now });
    assert.deepEqual(always.effects, ['0 hold a quiet.whenLooking', '0 push a']);
  });

  test('a loop over an agent is one counting toast, one sound and one push', () => {
    const { until, see, event, effects, board } = timeline({ ...PHONE, 'push.afterSeconds': 10 });
    for (let turn = 1; turn <= 4; turn++) {
      event(`run${turn}`, 'done', { cwd: '/work/shop' });
      see(`run${turn}`, { isGone: true });
      until(turn * 20);
    }
    until(300);
    assert.deepEqual(effects, [
      '0 show run1 sound',
      '10 push run1',
      '20 show run2 x2',
      '40 show run3 x3',
      '60 show run4 x4',
    ]);
    assert.deepEqual(
      board.sessions.map(({ id }) => id),
      ['id0'],
    );
  });

  test('two terminals in one project are no burst', () => {
    const { event, effects } = timeline();
    for (const tty of ['one', 'two']) event(tty, 'done', { cwd: '/work/shop', origin: { env: {}, tty } });
    assert.deepEqual(effects, ['0 show one sound', '0 show two sound']);
  });
});

describe('pauses and mutes', () => {
  test('a snooze pauses everything, and ends with one toast of who still waits', () => {
    const { until, see, event, effects, world } = waiting(PHONE);
    world.snoozedUntil = world.now + 1800_000;
    until(10);
    for (const name of ['b', 'answered']) event(name, 'approval');
    event('finished', 'done');
    see('answered', { activity: 'working' });
    until(1810);
    assert.deepEqual(effects, [
      '0 show a sound',
      '10 hold b snooze',
      '10 hold answered snooze',
      '10 hold finished snooze',
      '1800 summary a+b sound',
    ]);
  });

  test('quiet hours may span midnight', () => {
    const heldAt = (hour) => {
      const { event, effects, world } = timeline({ 'quiet.hours': '22:00-7:00' });
      world.minuteOfDay = hour * 60;
      event('a', 'approval');
      return effects[0] === '0 hold a quiet.hours';
    };
    assert.deepEqual([21.9, 22, 0, 6.9, 7].map(heldAt), [false, true, true, true, false]);
  });

  test('muted projects and short turns are never shown, reminded or pushed', () => {
    const { until, event, effects } = waiting({
      ...PHONE,
      'quiet.projects': ['A', '/work/b/'],
      'quiet.minTurnSeconds': 30,
    });
    event('inner', 'approval', { cwd: '/work/b/inner' });
    event('short', 'done', { turnMs: 29_000 });
    event('bb', 'done', { turnMs: 31_000 });
    until(900);
    assert.deepEqual(effects, [
      '0 hold a quiet.projects',
      '0 hold inner quiet.projects',
      '0 hold short quiet.minTurnSeconds',
      '0 show bb sound',
      '60 push bb',
    ]);
  });
});

describe('requests and results that must not be lost or doubled', () => {
  test('a request that was open beside an answered one comes back', () => {
    const { until, event, effects } = waiting();
    const second = { request: { action: 'run', text: 'b' } };
    until(2);
    event('a', 'approval', second);
    until(4);
    event('a', 'working', second);
    until(20);
    assert.deepEqual(effects, ['0 show a sound', '2 show a sound', '4 withdraw a', '10 show a sound']);
  });

  test('a hook that comes after its dialog was seen only adds the words', () => {
    const { until, see, event, effects } = timeline();
    event('a', 'working');
    see('a', { activity: 'waiting' });
    until(2.5);
    event('a', 'approval');
    assert.deepEqual(effects, ['1 show a sound', '2 show a']);
  });

  test('a turn reported twice is one turn, and a loop that fails is one burst', () => {
    const { until, event, effects } = timeline();
    event('a', 'done');
    until(4);
    event('a', 'done');
    for (const name of ['run1', 'run2']) event(name, 'failed', { cwd: '/work/shop' });
    assert.deepEqual(effects, ['0 show a sound', '4 show a', '4 show run1 sound', '4 show run2 x2']);
  });

  test('sessions with no known process are no burst, and are reminded', () => {
    const { until, see, event, effects } = timeline();
    const hidden = { cwd: '/work/shop', origin: { env: {} } };
    for (const name of ['one', 'two']) event(name, 'done', hidden);
    see('three', { activity: 'waiting' });
    event('three', 'approval', hidden);
    until(130);
    assert.deepEqual(effects, ['0 show one sound', '0 show two sound', '0 show three sound', '120 remind three sound']);
  });

  test("the summary follows those who remain, and a script's result shows after the pause", () => {
    const { until, see, event, effects, world } = timeline(PHONE);
    event('early', 'done');
    world.snoozedUntil = world.now + 600_000;
    for (const name of ['a', 'b']) event(name, 'approval');
    event('script', 'failed');
    see('script', { isGone: true });
    until(605);
    see('a', { isGone: true });
    until(610);
    assert.deepEqual(effects.slice(4), ['600 summary a+b sound', '600 show script', '606 withdraw a', '606 summary b']);
  });

  test('a failure that fires no event is noticed where the terminal is hidden too, within a bound', () => {
    const { until, see, event, effects, board, world } = timeline();
    for (const name of ['soon', 'never']) event(name, 'working', { origin: { env: {} }, transcript: 'log' });
    until(62);
    see('soon', { failure: { action: 'say', text: 'Quota exceeded' } });
    until(9 * 3600);
    assert.deepEqual(effects, ['67 show soon sound']);
    assert.deepEqual(
      board.sessions.map((session) => nextLookMs(session, world.now, defaults)),
      [Infinity, Infinity],
    );
  });

  test('a session keeps its project in a subfolder', () => {
    const { event, board } = timeline();
    event('shop', 'working');
    event('shop', 'done', { cwd: '/work/shop/src', project: 'src' });
    assert.equal(board.sessions[0].project, 'shop');
  });
});
