import assert from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, before, describe, test } from 'node:test';
import axe from 'axe-core';
import { agents } from '../../src/agents/list.ts';
import { settingKeys } from '../../src/config/schema.ts';
import { makeSandbox, makeWindows, needs, suiteScope, waitFor } from '../rig/index.ts';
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
    await sandbox.endNotifier();
    storeSessions(sandbox, MARKUP);
    assert.equal(await card('shop').locator('.request').textContent(), `Run: ${MARKUP}`);
    assert.equal(await page.locator('main img, main script').count(), 0);
    await card('billing-api').getByRole('button').click();
    assert.deepEqual(await waitFor(() => sandbox.calls('xdotool')[0], 'xdotool'), ['windowactivate', '2']);
  });

  test('the views hold every setting, pass axe in both themes, and fit a narrow window', async () => {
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
      [],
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

  test('a fault is found and fixed, and the full run tries the hook', async () => {
    const chime = join(sandbox.toastbellHome, 'assets', 'chime.wav');
    rmSync(chime);
    await open('health');
    await card('is out of date').getByRole('button', { name: 'Fix' }).click();
    await sees('Mended: ');
    assert.ok(existsSync(chime));
    await button('Run all checks').click();
    await page.locator('span[lang=en]', { hasText: 'hook reached the notifier' }).waitFor();
  });

  test('it survives a reload, turns away a second visitor, and ends when the page is closed', async () => {
    await page.reload();
    // Longer than the server waits for a page to come back.
    await page.waitForTimeout(5500);
    await open('quiet');
    await page.getByRole('switch', { name: 'While I am presenting' }).click();
    await saved('quiet.whenPresenting', 'false');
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
    return [html.includes('page.js'), state.language, state.accent, (await once(server, 'exit'))[0]];`);
  assert.deepEqual(seen, [true, 'ko', 'rgb(16 32 48)', 0]);
});
