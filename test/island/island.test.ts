import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import fc from 'fast-check';
import { Island } from '../../src/island/island.ts';
import { menuOf } from '../../src/island/menu.ts';
import { wrap } from '../../src/island/wrap.ts';
import { keepIsland } from '../../src/notifier/island.ts';
import { paint } from '../../src/platform/raster.ts';
import { contains } from '../../src/platform/scene.ts';
import { hotkeyCodes, inputOf, WM } from '../../src/platform/windows/overlay/messages.ts';
import { tempFolder } from '../rig/index.ts';
import { seed } from '../rig/seed.ts';
import { asks, board, crowded, everyday, NOW, row } from './boards.ts';

const MAIN = { area: { x: 0, y: 0, width: 1920, height: 1040 }, scale: 1 };
const SECOND = { area: { x: 1920, y: 0, width: 2560, height: 1400 }, scale: 2 };

function start(first, { place, monitors = [MAIN] } = {}) {
  const world = { time: NOW, monitors, isScreenTaken: false, hasKeyboard: false, commands: [], shown: undefined };
  const island = new Island(
    {
      now: () => world.time,
      monitorAt: (point) => (point ? world.monitors.find(({ area }) => contains(area, point)) : world.monitors[0]),
      theme: () => 'dark',
      isScreenTaken: () => world.isScreenTaken,
      widthOf: (character) => (character > '\u1000' ? 13 : 7),
      show: (layout, at, scale) => (world.shown = { ...layout, at, scale }),
      hide: () => (world.shown = undefined),
      takeKeyboard: () => (world.hasKeyboard = true),
      returnKeyboard: () => (world.hasKeyboard = false),
      refreshIn() {},
      perform: (command) => world.commands.push(command),
    },
    place,
  );
  island.setBoard(first);
  const control = (id) => world.shown.controls.find((one) => one.id === id);
  function middleOf(id) {
    const [{ box }, { at, scale }] = [control(id), world.shown];
    return { x: at.x + (box.x + box.width / 2) * scale, y: at.y + (box.y + box.height / 2) * scale };
  }
  return Object.assign(world, {
    island,
    control,
    middleOf,
    texts: () => world.shown.labels.map(({ text }) => text),
    pass: (ms) => ((world.time += ms), island.handle({ type: 'refresh' })),
    click: (at) => ['move', 'down', 'up'].forEach((type) => island.handle({ type, at })),
    keys: (...keys) => keys.forEach((key) => island.handle({ type: 'key', key })),
  });
}

const ALLOW = 'Run: npm test -- checkout:allow';

test('at rest it shows the counts and the longest wait', () => {
  assert.deepEqual(start(board(everyday)).texts(), ['2', '1', '1', 'shop', 'Run: npm test -- checkout', '4 min']);
});

test('it shows only when its mode says so', () => {
  const working = [row('a', 'working')];
  for (const [rows, state, shows] of [
    [everyday, {}, true],
    [working, {}, false],
    [working, { show: 'always' }, true],
    [everyday, { show: 'never' }, false],
    [everyday, { show: 'always', isPaused: true }, false],
    [everyday.slice(0, 1), { inFront: ['shop'] }, false],
    [everyday, { inFront: ['shop'] }, true],
    [everyday, { unseen: [] }, false],
  ])
    assert.equal(Boolean(start(board(rows, state)).shown), shows, JSON.stringify(state));
});

test('it gives way to a full-screen program, but opens for the hotkey', () => {
  const world = start(board(everyday));
  world.isScreenTaken = true;
  world.pass(1);
  assert.equal(world.shown, undefined);
  world.island.handle({ type: 'summon' });
  assert.ok(world.control(ALLOW));
});

test('a pointer that stays opens it, and one that leaves closes it, without the keyboard', () => {
  const world = start(board(everyday));
  world.island.handle({ type: 'move', at: world.middleOf('head') });
  world.pass(100);
  assert.ok(!world.control(ALLOW));
  world.pass(200);
  assert.ok(world.control(ALLOW) && !world.hasKeyboard);
  world.island.handle({ type: 'leave' });
  world.pass(400);
  assert.ok(!world.control(ALLOW));
});

test('a button that has just appeared or moved ignores a click', () => {
  const world = start(board(everyday));
  world.click(world.middleOf('head'));
  world.click(world.middleOf(ALLOW));
  world.pass(500);
  world.island.setBoard(board([row('new', 'waiting', 9, asks('Run: rm -r data')), ...everyday]));
  world.click(world.middleOf('Run: rm -r data:allow'));
  world.click(world.middleOf(ALLOW));
  assert.deepEqual(world.commands, []);
  world.pass(500);
  world.click(world.middleOf(ALLOW));
  assert.deepEqual(world.commands, [{ type: 'press', token: ALLOW }]);
});

test('a double click or a double Enter answers, and does not go on to what lies beneath', () => {
  const sent = board([row('shop', 'waiting', 4, asks('Run: npm test -- checkout', [], true)), ...everyday.slice(1)]);
  for (const byKeyboard of [false, true]) {
    const world = start(board(everyday));
    world.island.handle({ type: 'summon' });
    world.keys('next');
    world.pass(500);
    const at = world.middleOf(ALLOW);
    const press = () => (byKeyboard ? world.keys('enter') : world.click(at));
    press();
    world.island.setBoard(sent);
    for (const ms of [200, 400]) {
      world.pass(ms);
      press();
    }
    assert.deepEqual(world.commands, [{ type: 'press', token: ALLOW }]);
    world.pass(500);
    press();
    assert.equal(world.commands[1].type, 'focus');
  }
});

test('a key that is held moves on, but Enter acts once', () => {
  const held = (code) => inputOf(WM.KEYDOWN, code, 0x40000001)?.key;
  assert.deepEqual([inputOf(WM.KEYDOWN, 0x0d, 1).key, held(0x0d), held(0x28)], ['enter', undefined, 'down']);
});

test('Enter on the tray icon, which the taskbar reports twice, leaves the list open', () => {
  const world = start(board(everyday));
  for (const event of [0x401, 0x401]) world.island.handle(inputOf(WM.TRAY, 0, event));
  assert.ok(world.control(ALLOW) && world.hasKeyboard);
  assert.deepEqual([inputOf(WM.TRAY, 0, 0x400), inputOf(WM.TRAY, 0, WM.MOUSEMOVE)], [{ type: 'open' }, undefined]);
});

test('a drag that Windows cuts short ends there, and a press that it cuts short answers nothing', () => {
  const world = start(board(everyday));
  world.island.handle({ type: 'down', at: world.middleOf('head') });
  world.island.handle({ type: 'move', at: { x: 500, y: 500 } });
  world.island.handle(inputOf(WM.CAPTURECHANGED, 0, 0));
  const { at } = world.shown;
  world.island.handle({ type: 'move', at: { x: 900, y: 900 } });
  assert.deepEqual(world.shown.at, at);

  world.island.handle({ type: 'summon' });
  world.pass(500);
  world.island.handle({ type: 'down', at: world.middleOf(ALLOW) });
  world.island.handle(inputOf(WM.CAPTURECHANGED, 0, 0));
  world.island.handle({ type: 'up', at: world.middleOf(ALLOW) });
  assert.deepEqual(
    world.commands.map(({ type }) => type),
    ['place'],
  );
});

test('a click meant for a pill low on the screen does not land on the row that opens in its place', () => {
  const world = start(board(everyday), { place: { x: 900, y: 1000 } });
  const at = world.middleOf('head');
  world.island.handle({ type: 'move', at });
  world.pass(300);
  world.click(at);
  assert.deepEqual(world.commands, []);
  world.pass(500);
  world.click(at);
  assert.deepEqual(world.commands, [{ type: 'focus', id: 'mobile' }]);
});

test('Enter never lands on the button of a request that has replaced the chosen one', () => {
  const world = start(board(everyday));
  world.island.handle({ type: 'summon' });
  world.keys('next');
  assert.equal(world.shown.focus, ALLOW);
  world.island.setBoard(board([row('shop', 'waiting', 0, asks('Run: rm -r data'))]));
  world.keys('enter');
  assert.deepEqual(world.commands, []);
});

test('the keyboard reaches each of twenty sessions, and goes back on Enter', () => {
  const world = start(board(crowded));
  world.island.handle({ type: 'summon' });
  for (const { id } of crowded) {
    assert.equal(world.control(world.shown.focus).id, id);
    world.keys('down');
  }
  world.keys('up', 'enter');
  assert.deepEqual([world.commands, world.hasKeyboard], [[{ type: 'focus', id: 'service-19' }], false]);
});

test('an answer on its way says so', () => {
  const world = start(board([row('shop', 'waiting', 0, asks('Run: ls', [], true))]));
  world.island.handle({ type: 'summon' });
  assert.ok(world.texts().includes('Sent…'));
});

test('all stays inside it and on the screen, and Allow comes only with the whole request', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'W', ' ', '한', '\n', '&'), maxLength: 300, size: 'max' });
  const rows = fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 20 });
  const point = fc.record({ x: fc.nat(1919), y: fc.nat(1039) });
  let allowable = 0;
  const property = fc.property(rows, point, fc.boolean(), (texts, place, isOpen) => {
    const sessions = texts.map(([name, request], id) =>
      row(name, 'waiting', id * 99, { id: `${id}`, task: name, ...asks(`${id}${request}`) }),
    );
    const world = start(board(sessions), { place });
    if (isOpen) world.island.handle({ type: 'summon' });
    const { body, at, labels, controls } = world.shown;
    const corners = ({ x, y, width, height }) => [
      { x, y },
      { x: x + width - 1, y: y + height - 1 },
    ];
    assert.ok([...labels, ...controls].every(({ box }) => corners(box).every((corner) => contains(body, corner))));
    assert.ok(corners(body).every(({ x, y }) => contains(MAIN.area, { x: x + at.x, y: y + at.y })));
    const allows = controls.filter((one) => one.id.endsWith(':allow'));
    allowable += allows.length;
    for (const { id } of allows)
      assert.ok(
        world
          .texts()
          .join('')
          .includes(id.replace(/:allow$|\n/g, '')),
      );
  });
  fc.assert(property, { seed, numRuns: 60, examples: [[[['shop', 'ls']], { x: 900, y: 0 }, true]] });
  assert.ok(allowable > 0, 'no request had Allow');
});

test('it can be dragged to another monitor, and comes back while that is gone', () => {
  const world = start(board(everyday), { monitors: [MAIN, SECOND] });
  const [usual, at] = [world.middleOf('head'), { x: 3000, y: 500 }];
  world.island.handle({ type: 'down', at: usual });
  for (const type of ['move', 'move', 'up']) world.island.handle({ type, at });
  assert.deepEqual([world.middleOf('head'), world.shown.scale], [at, 2]);
  assert.deepEqual(world.commands, [{ type: 'place', place: { x: 3000, y: 464 } }]);
  world.monitors = [MAIN];
  world.pass(0);
  assert.deepEqual(world.middleOf('head'), usual);
});

test('the menu has the sessions, the snooze, the mode and the settings', () => {
  const menu = menuOf({ ...board(everyday.slice(0, 1)), snoozedUntil: NOW });
  const labels = ['shop · Claude\twaiting', undefined, 'Resume notifications', 'Show the island', 'Settings'];
  assert.deepEqual(
    menu.map(({ label }) => label),
    labels,
  );
  assert.deepEqual(
    menu[3].items.map(({ isChecked }) => isChecked),
    [true, false, false],
  );
});

test('text breaks after a space, and says when it is cut', () => {
  assert.deepEqual(
    wrap('npm run test', 9, 2, () => 1),
    { lines: ['npm run ', 'test'], isWhole: true },
  );
  assert.deepEqual(
    wrap('npm run test', 9, 1, () => 1),
    { lines: ['npm run…'], isWhole: false },
  );
});

test('a disc is solid inside, clear outside and smooth between', () => {
  const pixels = new Uint32Array(40 * 40);
  paint(pixels, 40, [{ line: [{ x: 10, y: 10 }], thickness: 16, colour: 0xff000000 }], 2);
  const area = pixels.reduce((sum, pixel) => sum + (pixel >>> 24) / 255, 0);
  assert.ok(Math.abs(area - Math.PI * 16 ** 2) < 2);
  assert.deepEqual([pixels[0], pixels[20 * 40 + 20]], [0, 0xff000000]);
});

test("a hotkey becomes Windows' codes", () => {
  assert.deepEqual(['Win+Alt+A', 'Ctrl+Shift+F12', 'Alt+Space'].map(hotkeyCodes), [
    [9, 65],
    [6, 0x7b],
    [1, 32],
  ]);
});

test('the notifier starts a crashed island again, ever later, until it stops', async (t) => {
  process.env.TOASTBELL_HOME = tempFolder(t);
  t.mock.timers.enable({ apis: ['setTimeout', 'Date'] });
  const starts = [];
  const keeper = keepIsland(
    () => true,
    async () => {
      const child = Object.assign(new EventEmitter(), { kill() {} });
      starts.push(Date.now());
      setImmediate(() => child.emit('exit', 1));
      return child;
    },
  );
  for (let ms = 0; ms < 30_000; ms += 500) {
    if (ms === 10_000) keeper.stop();
    keeper.review();
    t.mock.timers.tick(500);
    await settle();
  }
  assert.deepEqual(starts, [500, 2000, 6500]);
});
