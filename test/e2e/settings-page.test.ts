import assert from 'node:assert/strict';
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, before, describe, test } from 'node:test';
import axe from 'axe-core';
import { agents } from '../../src/agents/list.ts';
import { settingKeys, settings } from '../../src/config/schema.ts';
import { makeSandbox, makeWindows, needs, repoFile, suiteScope, waitFor } from '../rig/index.ts';
import { startPushServer } from '../rig/push-server.ts';
import { startChromium, startSettings, storeSessions } from '../page/page.ts';

const VIEWS = ['sessions', 'notifications', 'quiet', 'phone', 'agents', 'health'];
const MARKUP = '<img src=x onerror="document.title=1"><script>alert(1)</script> &amp;';

describe('the settings page', needs('chromium'), () => {
  const scope = suiteScope();
  const surprises = [];
  let sandbox, browser, server, page;

  const button = (name) => page.getByRole('button', { name, exact: true });
  const card = (text) => page.locator(':is(div, article).card', { hasText: text });
  const sees = (text) => page.getByText(text).first().waitFor();
  const cli = async (...args) => JSON.parse((await sandbox.toastbell([...args, '--json'])).stdout);
  const saved = (key, value) =>
    waitFor(async () => String(await cli('config', 'get', key)) === value, `${key} to be ${value}`);
  const hasFocus = (locator) => locator.and(page.locator(':focus')).waitFor();
  async function open(view) {
    await page.locator(`nav a[href="#${view}"]`).click();
    await page.locator(`nav a[href="#${view}"][aria-current]`).waitFor();
    if (view === 'health') await page.locator('h2').first().waitFor();
  }
  async function enter(locator, text) {
    await locator.fill(text);
    await locator.press('Enter');
  }

  before(async () => {
    sandbox = makeSandbox(scope);
    sandbox.fakeProgram('xdotool');
    await sandbox.toastbell(['install']);
    browser = await startChromium(scope);
    server = await startSettings(sandbox);
    page = await browser.newPage();
    const origin = `${new URL(server.address).origin}/`;
    page.on('request', (request) => request.url().startsWith(origin) || surprises.push(request.url()));
    page.on('pageerror', (error) => surprises.push(error.message));
    page.on('console', (line) => /Content Security|Trusted/.test(line.text()) && surprises.push(line.text()));
    await page.goto(server.address);
  });

  afterEach(() => assert.deepEqual(surprises.splice(0), [], 'no script error, and no request that leaves the origin'));

  test('the board is live, keeps markup as text, and goes to a terminal', async () => {
    await sees('No live sessions');
    await waitFor(sandbox.notifierPid, 'the notifier');
    await sandbox.endNotifier();
    storeSessions(sandbox, MARKUP);
    assert.equal(await card('shop').locator('.request').textContent(), `Run: ${MARKUP}`);
    assert.equal(await page.locator('main img, main script').count(), 0);
    await card('billing-api').getByRole('button').click();
    assert.deepEqual(await waitFor(() => sandbox.calls('xdotool')[0], 'xdotool'), ['windowactivate', '2']);
  });

  test('the views hold every setting that has an effect here, pass axe in both themes, and fit a narrow window', async () => {
    await page.evaluate(axe.source);
    const ids = [];
    for (const view of VIEWS) {
      await page.setViewportSize({ width: 1080, height: 780 });
      await open(view);
      await page.locator('details').evaluateAll((all) => all.forEach((details) => (details.open = true)));
      for (const colorScheme of ['dark', 'light']) {
        await page.emulateMedia({ colorScheme });
        const { violations } = await page.evaluate('axe.run({ preload: false, resultTypes: ["violations"] })');
        const told = violations.map(({ id, nodes }) => `${view}, ${colorScheme}: ${id} at ${nodes[0].html}`);
        assert.deepEqual(told, []);
      }
      ids.push(...(await page.locator('[id]').evaluateAll((all) => all.map(({ id }) => id))));
      await page.setViewportSize({ width: 320, height: 780 });
      assert.ok(await page.evaluate('document.documentElement.scrollWidth <= innerWidth'), `${view} is too wide`);
    }
    assert.deepEqual(
      settingKeys.filter((key) => !ids.includes(`${key}-title`)),
      settingKeys.filter((key) => settings[key].needs),
    );
  });

  test('the preview follows privacy and language', async () => {
    await open('notifications');
    const shows = (text) => page.getByRole('figure').filter({ hasText: text }).waitFor();
    await shows(/^Preview.*needs approvalRun: npm test$/);
    await page.getByRole('switch', { name: 'Show details' }).click();
    await shows(/needs approvalWaiting for you in the terminal\.$/);
    await page.getByRole('combobox', { name: 'Language' }).selectOption('ko');
    await shows(/^미리 보기.*승인 필요터미널에서/);
    assert.equal(await page.locator('html').getAttribute('lang'), 'ko');
    await page.getByRole('combobox', { name: '언어' }).selectOption('en');
    await page.getByRole('switch', { name: 'Show details' }).click();
    await shows(/Run: npm test$/);
  });

  test('a sound is picked and heard, a missing file is refused, and a test shows a notification', async () => {
    await open('notifications');
    const sound = page.getByRole('combobox', { name: 'Sound for requests' });
    await sound.selectOption('soft');
    await saved('sound.approval', 'soft');
    await button('Play: Sound for requests').click();
    await sees('played soft');
    assert.match(sandbox.calls('paplay').at(-1)[0], /chime-soft\.wav$/);
    await sound.selectOption({ label: 'Other…' });
    await enter(page.getByRole('textbox', { name: 'Sound for requests' }), 'gone.wav');
    await card('Sound for requests').getByText('There is no file').waitFor();
    await page.keyboard.press('Escape');

    await page.getByRole('radio', { name: 'A finished turn' }).check();
    await button('Send a test').click();
    await waitFor(() => sandbox.notifications().some(({ body }) => body.includes('12 tests pass')), 'the sample');
    await page.locator('.preview .notes .ok').first().waitFor();
  });

  test('by keyboard: a snooze, a switch, and a value that is refused and then put right', async () => {
    await open('sessions');
    await page.getByRole('link', { name: 'Notifications' }).focus();
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press('Tab', 'Enter');
    await hasFocus(page.getByRole('heading', { name: 'Quiet', exact: true }));
    await press('Tab', 'Enter');
    await sees('Alerts are paused until');
    assert.ok((await cli('status')).snoozedUntil);
    await press('Tab', 'Tab', 'Tab', 'Enter');
    await sees('Pause all alerts');
    assert.equal((await cli('status')).snoozedUntil, null);
    await press('Tab', 'Space');
    await saved('quiet.whenLooking', 'false');

    const hours = page.getByRole('textbox', { name: 'Quiet hours' });
    await enter(hours, 'late');
    await card('Quiet hours').getByText('It takes two times').waitFor();
    await hours.and(page.locator('[aria-invalid=true]')).waitFor();
    assert.equal(await hours.inputValue(), 'late');
    await enter(hours, '03:00-03:01');
    await saved('quiet.hours', '03:00-03:01');
    await enter(hours, '');
    await saved('quiet.hours', '');
  });

  test('a phone destination is set, tested and removed, and its address never comes back', async (t) => {
    const push = await startPushServer(t);
    await open('phone');
    await page.locator('summary', { hasText: 'Slack' }).click();
    const reply = page.waitForResponse('**/set');
    await enter(page.getByRole('textbox', { name: 'Slack webhook' }), push.settings('slack')['push.slack.url']);
    assert.doesNotMatch(await (await reply).text(), /SECRET/);
    await hasFocus(button('Replace'));
    await button('Send a test').click();
    await sees('push to Slack: sent');
    assert.equal(push.to('slack').length, 1);
    await button('Replace').click();
    assert.equal(await page.getByRole('textbox', { name: 'Slack webhook' }).inputValue(), '');
    await button('Cancel').click();
    await button('Remove').click();
    await saved('push.slack.url', '');
  });

  test('an agent is turned off and on', async () => {
    await open('agents');
    const [{ id, name }] = agents;
    assert.equal(await page.getByRole('switch').count(), agents.length);
    for (const checked of [true, false]) {
      await page.getByRole('switch', { name, checked }).click();
      await page.getByRole('switch', { name, checked: !checked }).waitFor();
      assert.deepEqual((await cli('status')).agents, checked ? [] : [id]);
    }
  });

  const field = (name) => page.getByRole('textbox', { name, exact: true });
  const set = (key, value) => sandbox.toastbell(['config', 'set', key, value]);
  const unset = (key) => sandbox.toastbell(['config', 'unset', key]);
  const holds = (locator, value) => waitFor(async () => (await locator.inputValue()) === value, `"${value}" to show`);
  /** The second click comes once the page has changed under the pointer. */
  async function doubleClick(locator) {
    const element = await locator.elementHandle();
    await element.click();
    await page.waitForFunction((clicked) => !clicked.isConnected, element);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  }

  test('a time is taken with its unit, and one that is unclear leaves the old value', async () => {
    await open('quiet');
    const time = field('Remind me after');
    for (const [typed, seconds] of Object.entries({ '2 minutes': '120', '5m': '300' })) {
      await enter(time, typed);
      await holds(time, seconds);
    }
    await sees('Saved: Remind me after');
    await enter(time, '1:30');
    await card('Remind me after').getByText('Not saved: Remind me after. It takes seconds').waitFor();
    await time.press('Escape');
    await holds(time, '300');
    await enter(time, '');
    await sees('Back to the default: Remind me after');
  });

  test('the second half of a double click presses nothing', async () => {
    await open('quiet');
    await card('Snooze').getByRole('button').first().click();
    await doubleClick(button('Resume'));
    assert.equal((await cli('status')).snoozedUntil, null);

    await open('phone');
    await page.locator('summary', { hasText: 'Slack' }).click();
    await field('Slack webhook').fill('http://127.0.0.1/kept');
    await doubleClick(card('Slack webhook').getByRole('button', { name: 'Save' }));
    await button('Replace').click();
    await doubleClick(button('Cancel'));
    assert.equal(await cli('config', 'get', 'push.slack.url'), 'http://127.0.0.1/kept');
    await button('Remove').click();
    await sees('Removed: Slack webhook');
  });

  test('what is typed is saved with a sign, or kept with a warning, through a change of view and a reload', async () => {
    await open('quiet');
    await field('Muted projects').fill('scratch');
    await open('phone');
    await sees('Saved: Muted projects');
    await saved('quiet.projects', 'scratch');

    await page.locator('summary', { hasText: 'Slack' }).click();
    await field('Slack webhook').fill('http://127.0.0.1/half');
    await open('quiet');
    await field('Quiet hours').fill('late');
    await open('sessions');
    await card('Not saved: Quiet hours').getByText('It takes two times').waitFor();
    await card('Not saved: Quiet hours').getByRole('button', { name: 'Discard' }).click();
    await card('Not saved: Slack webhook').getByRole('link').click();
    await holds(field('Slack webhook'), 'http://127.0.0.1/half');

    const asked = page.waitForEvent('dialog');
    await page.evaluate('void setTimeout(() => location.reload())');
    assert.equal((await asked).type(), 'beforeunload');
    await (await asked).dismiss();
    await field('Slack webhook').fill('');
  });

  test('Play keeps the error of a missing file, and arrows save no sound on their way', async () => {
    await set('sound.done', 'system');
    await open('notifications');
    const [sound, own] = [page.getByRole('combobox', { name: 'Sound for results' }), card('Sound for results')];
    await holds(sound, 'system');
    for (const value of ['none', '']) {
      await sound.press('ArrowDown');
      await holds(sound, value);
    }
    const played = sandbox.calls('paplay').length;
    const file = join(sandbox.root, 'own.wav');
    await field('Sound for results').fill(file);
    await button('Play: Sound for results').click();
    await own.getByText('There is no file').waitFor();
    assert.equal(await cli('config', 'get', 'sound.done'), 'system');
    assert.deepEqual([await own.locator('.notes p').count(), sandbox.calls('paplay').length], [1, played]);

    copyFileSync(repoFile('dist/assets/chime.wav'), file);
    await button('Play: Sound for results').click();
    await own.getByText(`played ${file}`).waitFor();
    rmSync(file);
    await button('Play: Sound for results').click();
    await own.getByText('There is no file').waitFor();

    await sound.press('Home');
    await sound.press('Tab');
    await saved('sound.done', 'bell');
  });

  test('the result of a push test is about the address that is shown', async (t) => {
    const address = (await startPushServer(t)).settings('slack')['push.slack.url'];
    await set('push.slack.url', address);
    await open('phone');
    await page.locator('summary', { hasText: 'Slack' }).click();
    const sent = page.getByText('push to Slack: sent');
    const changes = [
      () => set('push.slack.url', `${address}2`),
      async () => {
        await button('Replace').click();
        await field('Slack webhook').fill(address);
        await sees('Save your change before');
        assert.ok(await button('Send a test').isDisabled());
        await field('Slack webhook').press('Enter');
        await sees('Saved: Slack webhook');
      },
      () => button('Remove').click(),
    ];
    for (const change of changes) {
      await button('Send a test').click();
      await sent.waitFor();
      await change();
      await sent.waitFor({ state: 'detached' });
    }
    await sees('Removed: Slack webhook');
  });

  test('a broken settings file is told with its line, and its last good values show', async () => {
    await set('quiet.minTurnSeconds', '7');
    const file = join(sandbox.toastbellHome, 'config.jsonc');
    const good = readFileSync(file);
    writeFileSync(file, '{\n  "version": 1,\n  oops\n}');
    await open('quiet');
    await sees('The settings file cannot be used (line 3)');
    await holds(field('Skip short turns'), '7');
    await enter(field('Skip short turns'), '0');
    await sees('Correct the settings file first');
    writeFileSync(file, good);
    await page.getByText('cannot be used').waitFor({ state: 'detached' });
    await field('Skip short turns').press('Enter');
    await sees('Saved: Skip short turns');
  });

  test('on the Korean page a mistake is told in Korean, by its label', async () => {
    await set('language', 'ko');
    await open('notifications');
    await button('테스트 보내기').click();
    await sees('알림: 화면에 표시했습니다');
    await open('quiet');
    for (const [typed, reason] of Object.entries({
      late: '22:00-07:00처럼',
      '9:00-9:00': '시작과 끝 시각이 같습니다',
    })) {
      await enter(field('조용한 시간'), typed);
      await sees(`저장되지 않음: 조용한 시간. ${reason}`);
    }
    await field('조용한 시간').press('Escape');
    await enter(field('다시 알림 간격'), '5분');
    await saved('remind.afterSeconds', '300');
    await unset('remind.afterSeconds');
    await open('phone');
    await page.locator('summary', { hasText: 'Telegram' }).click();
    await enter(field('봇 토큰'), '1:token');
    await sees('채팅 ID 필요');
    await page.locator('[id="push.answer-title"]').waitFor();
    assert.doesNotMatch(await page.locator('main').innerText(), /push\.telegram/);
    await button('제거').click();
    await sees('제거됨: 봇 토큰');
    await set('language', 'en');
  });

  test('Quiet says when quiet hours are in force', async () => {
    await open('quiet');
    await enter(field('Quiet hours'), '00:00-24:00');
    await sees('Quiet hours are in force');
    const hour = (new Date().getHours() + 2) % 24;
    await enter(field('Quiet hours'), `${hour}:00-${hour}:30`);
    await page.getByText('Quiet hours are in force').waitFor({ state: 'detached' });
    await unset('quiet.hours');
  });

  test('Agents tells of a new agent and of lost hooks, and a broken file on the card of its agent', async () => {
    await open('agents');
    const [claude, gemini] = ['Claude Code', 'Gemini CLI'].map((name) =>
      page.locator('div.card', { has: page.getByRole('switch', { name }) }),
    );
    await claude.getByText('Not found on this computer').waitFor();
    sandbox.fakeProgram('claude');
    const extensions = join(sandbox.home, '.gemini', 'extensions');
    rmSync(extensions, { recursive: true });
    const comeBack = () => page.evaluate("dispatchEvent(new Event('focus'))");
    await comeBack();
    await claude.getByText(/^Found on this computer/).waitFor();
    await gemini.getByText('hooks are missing').waitFor();
    await open('sessions');
    await page.getByText('Sessions of Gemini CLI may be missing').waitFor();
    await open('agents');
    await gemini.getByRole('button', { name: 'Fix' }).click();
    await waitFor(() => existsSync(extensions), 'the extension');

    const turn = async (agent, checked) => {
      await agent.getByRole('switch').click();
      await agent.and(page.locator('[data-busy=false]')).getByRole('switch', { checked }).waitFor();
    };
    mkdirSync(join(sandbox.home, '.claude'), { recursive: true });
    await turn(claude, true);
    await turn(gemini, false);
    const file = join(sandbox.home, '.claude', 'settings.json');
    const good = readFileSync(file);
    writeFileSync(file, '{ oops');
    await turn(gemini, true);
    await claude.getByText(/Cannot read .*then try again/).waitFor();
    assert.equal(await gemini.locator('.notes :is(.fault, .warning)').count(), 0);
    writeFileSync(file, good);
    await comeBack();
    await claude.getByText('Cannot read').waitFor({ state: 'detached' });
    await turn(claude, false);
    rmSync(join(sandbox.bin, 'claude'));
  });

  test('a fault is found and fixed, and the full run tries the hook', async () => {
    const chime = join(sandbox.toastbellHome, 'assets', 'chime.wav');
    rmSync(chime);
    await open('health');
    await card('is out of date').getByRole('button', { name: 'Fix' }).click();
    await sees('Fixed: ');
    assert.ok(existsSync(chime));
    await button('Run all checks').click();
    await page.locator('span[lang=en]', { hasText: 'hook reached the notifier' }).waitFor();
  });

  test('it survives a reload, turns away a second visitor, and ends when the page is closed', async () => {
    await page.reload();
    // Longer than the server waits for a page to come back.
    await page.waitForTimeout(5500);
    await open('quiet');
    await page.getByRole('switch', { name: 'While I am looking' }).click();
    await saved('quiet.whenLooking', 'true');
    const second = await browser.newPage();
    await second.goto(server.address);
    await second.getByText('This page has expired').waitFor();
    await page.close();
    assert.deepEqual(await server.exited, [0, null]);
  });
});

test('on Windows the server starts, tells of the accent colour, saves and ends', needs('wine'), async (t) => {
  const windows = await makeWindows(t);
  const accent = ['add', 'HKCU\\Software\\Microsoft\\Windows\\DWM', '/v', 'AccentColor', '/t', 'REG_DWORD', '/f'];
  await windows.run('reg.exe', [...accent, '/d', '0xff302010']);
  await windows.toastbell(['--version']);
  const seen = await windows.node(`
    const { once } = require('events');
    const args = [${JSON.stringify(`${windows.packageFolder}\\dist\\cli.cjs`)}, 'settings', '--no-open'];
    const server = require('child_process').spawn(process.execPath, args, { windowsHide: true });
    const { origin, searchParams } = new URL(String(await once(server.stdout, 'data')));
    const { json, text } = require('stream/consumers');
    // Not fetch, which cannot connect under Wine.
    async function send(method, path, secret, input) {
      const headers = { origin, authorization: 'Bearer ' + secret };
      const request = require('http').request(origin + path, { method, headers, agent: false });
      return (await once(request.end(JSON.stringify(input)), 'response'))[0];
    }
    const html = await text(await send('GET', '/'));
    const token = await json(await send('POST', '/enter', searchParams.get('ticket')));
    const watching = await send('POST', '/watch', token);
    const { state } = await json(await send('POST', '/set', token, { key: 'language', typed: 'ko' }));
    await send('POST', '/close', token);
    watching.destroy();
    return [html.includes('page.js'), state.fields.some(({ key }) => key === 'install.hook'), state.language, state.accent, (await once(server, 'exit'))[0]];`);
  assert.deepEqual(seen, [true, true, 'ko', 'rgb(16 32 48)', 0]);
});
