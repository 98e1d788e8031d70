import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, before, describe, test } from 'node:test';
import axe from 'axe-core';
import { startChromium, startSettings } from '../page/page.ts';
import { bash, startStandInClaude } from '../rig/answering.ts';
import { makeSandbox, needs, suiteScope, waitFor } from '../rig/index.ts';
import { allow, alwaysAllow, buttonIn, choose, deny, sessionOn } from '../rig/page.ts';

const MARKUP = '<img src=x onerror="document.title=1"> &amp;';
const SECRET = `ghp_${'a1B2'.repeat(9)}`;
const RULE = {
  type: 'addRules',
  behavior: 'allow',
  rules: [{ toolName: 'Bash', ruleContent: 'npm test:*' }],
  destination: 'localSettings',
};
const question = (text, labels, more = {}) => ({
  question: text,
  options: labels.map((label) => ({ label, description: `About ${label.length} days` })),
  ...more,
});

describe('the board on the page', needs('chromium', 'linux'), () => {
  const scope = suiteScope();
  const errors = [];
  let sandbox, context, server, page, claude, shop;

  const sees = (text, where = page) => where.getByText(text).first().waitFor();
  const buttons = (session) => session.getByRole('button').allTextContents();
  const set = (key, value) => sandbox.toastbell(['config', 'set', key, value]);
  const isIdle = () => page.locator('.asked').waitFor({ state: 'detached' });
  async function passesAxe() {
    await page.evaluate(axe.source);
    for (const colorScheme of ['dark', 'light']) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate('axe.run({ preload: false, resultTypes: ["violations"] })');
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${colorScheme}: ${id} at ${nodes[0].html}`),
        [],
      );
    }
  }

  before(async () => {
    sandbox = makeSandbox(scope);
    claude = await startStandInClaude(sandbox);
    context = await (await startChromium(scope)).newContext({ viewport: { width: 1080, height: 780 } });
    context.setDefaultTimeout(Number(process.env.TEST_WAIT_MS ?? 30_000));
    context.on('weberror', (error) => errors.push(error.error().message));
    server = await startSettings(sandbox);
    page = await context.newPage();
    await page.goto(server.address);
    shop = sessionOn(page, 'shop');
  });

  afterEach(async () => {
    claude.answerInTerminal();
    if (!page.isClosed()) await isIdle();
    assert.deepEqual(errors.splice(0), []);
  });

  test('a command shows whole and as text, with its reason and folder, and is allowed', async () => {
    const command = `echo '${MARKUP}' &&\n  ${'npm test; '.repeat(100)}rm -r last`;
    const asked = claude.ask(bash(command, { description: MARKUP }));
    assert.equal(await shop.locator('dd.command').textContent(), command);
    assert.deepEqual((await shop.locator('dd').allTextContents()).slice(1), [MARKUP, sandbox.project]);
    assert.equal(await page.locator('main img').count(), 0);
    await allow(shop);
    assert.deepEqual(await asked.decision(), { behavior: 'allow' });
  });

  test('it says "sent" until the agent confirms', async () => {
    claude.setStatus('waiting');
    const hook = claude.hook('PermissionRequest', bash('npm run lint'));
    await allow(shop);
    await hook;
    await sees('Sent.');
    assert.deepEqual(await buttons(shop), ['Go to terminal']);
  });

  test('an edit is a diff, and the words for Deny outlast a redraw and another view', async () => {
    const tool_input = { file_path: 'a.ts', old_string: 'same\nold\n', new_string: 'same\nnew\n' };
    const asked = claude.ask({ tool_name: 'Edit', tool_input });
    assert.equal(await shop.locator('.removed').textContent(), '-old\n');
    assert.equal(await shop.locator('.added').textContent(), '+new\n');
    await passesAxe();
    await shop.getByLabel('If you deny').fill('Keep ');
    await sandbox.toastbell(['snooze', '5m']);
    await sees('Alerts are paused');
    await page.keyboard.type('the old one');
    await sandbox.toastbell(['snooze', 'off']);
    await page.getByRole('link', { name: 'Quiet' }).click();
    await page.getByRole('link', { name: 'Sessions' }).click();
    await deny(shop);
    assert.deepEqual(await asked.decision(), { behavior: 'deny', message: 'Keep the old one' });
  });

  test('an MCP call shows its arguments, and a plan its text', async () => {
    const call = claude.ask({ tool_name: 'mcp__db__query', tool_input: { sql: 'select 1' } });
    assert.deepEqual(JSON.parse(await shop.locator('dd.arguments').textContent()), { sql: 'select 1' });
    await shop.getByLabel('If you deny').fill('No');
    await page.keyboard.press('Enter');
    assert.deepEqual(await call.decision(), { behavior: 'deny', message: 'No' });
    await isIdle();
    const plan = claude.ask({ tool_name: 'ExitPlanMode', tool_input: { plan: `# Plan\n1. ${MARKUP}` } });
    assert.equal(await shop.locator('dd.plan').textContent(), `# Plan\n1. ${MARKUP}`);
    await allow(shop);
    assert.equal((await plan.decision()).behavior, 'allow');
  });

  test('a secret is revealed before Allow is offered, and "Always allow" shows its rule', async () => {
    const asked = claude.ask({ ...bash(`GH_TOKEN=${SECRET} npm test`), permission_suggestions: [RULE] });
    await sees('looks like a secret');
    assert.deepEqual(await buttons(shop), ['Go to terminal', 'Reveal', 'Deny']);
    assert.ok(!(await page.content()).includes(SECRET));
    await buttonIn(shop, 'Reveal').click();
    await sees(SECRET);
    await sees('Bash(npm test:*) → .claude/settings.local.json');
    await alwaysAllow(shop);
    assert.deepEqual(await asked.decision(), { behavior: 'allow', updatedPermissions: [RULE] });
  });

  test('questions take one option, several, or hidden words, and none may be left out', async () => {
    const questions = [
      question('Which store?', ['Postgres', 'SQLite']),
      question('Which checks?', ['Lint', 'Types', 'Tests'], { multiSelect: true }),
      question('The password?', [], { isSecret: true }),
    ];
    const asked = claude.ask({ tool_name: 'AskUserQuestion', tool_input: { questions } });
    await choose(shop, ['SQLite']);
    await sees('Answer every question first.');
    await passesAxe();
    assert.equal(await shop.getByLabel('Your own answer').last().getAttribute('type'), 'password');
    await choose(shop, [], ['Lint', 'Tests'], 'open sesame');
    assert.deepEqual(Object.values((await asked.decision()).updatedInput.answers), [
      'SQLite',
      'Lint, Tests',
      'open sesame',
    ]);
  });

  test('a click on a button that has just appeared or moved does nothing', async () => {
    let presses = 0;
    page.on('request', (request) => request.url().endsWith('/press') && presses++);
    // The page clicks for itself, as a click from here could come late.
    const clickOnceItIs = (wanted) =>
      page.evaluate(`void (window.clicked = new Promise((resolve) => {
        const allow = () => [...document.querySelectorAll('button')].find((one) => one.textContent === 'Allow');
        new MutationObserver((_, observer) => {
          if (!allow() || !document.body.textContent.includes('${wanted}')) return;
          observer.disconnect();
          setTimeout(() => resolve(allow().dispatchEvent(new MouseEvent('click', { detail: 1 }))), 20);
        }).observe(document.body, { subtree: true, childList: true });
      }))`);
    await clickOnceItIs('Allow');
    const asked = claude.ask(bash('git push'));
    await page.evaluate('clicked');
    await buttonIn(shop, 'Allow').click({ trial: true });
    await clickOnceItIs('Alerts are paused');
    await sandbox.toastbell(['snooze', '5m']);
    await page.evaluate('clicked');
    await buttonIn(shop, 'Allow').click({ trial: true });
    assert.equal(presses, 0);
    await sandbox.toastbell(['snooze', 'off']);
    await page.getByText('Alerts are paused').waitFor({ state: 'detached' });
    await deny(shop);
    assert.deepEqual([(await asked.decision()).behavior, presses], ['deny', 1]);
  });

  test('a press that comes after the terminal says so, and leaves the next request alone', async () => {
    const first = claude.ask(bash('ls'));
    const held = new Promise((resolve) => page.route('**/press', resolve, { times: 1 }));
    await allow(shop);
    const route = await held;
    claude.answerInTerminal();
    assert.equal(await first.decision(), undefined);
    const next = claude.ask(bash('rm -r build'));
    await sees('rm -r build');
    await route.continue();
    await sees('already over');
    assert.ok(next.isWaiting());
  });

  test('with details off a request opens only on a click, in Korean too', async (t) => {
    t.after(async () => (await set('privacy.details', 'true'), set('language', 'en')));
    await set('privacy.details', 'false');
    await set('language', 'ko');
    await sees('터미널로');
    const asked = claude.ask(bash('make deploy'));
    await buttonIn(shop, '요청 보기').waitFor();
    assert.ok(!(await page.content()).includes('make deploy'));
    await buttonIn(shop, '요청 보기').click();
    await sees('make deploy');
    await buttonIn(shop, '허용').click();
    assert.deepEqual(await asked.decision(), { behavior: 'allow' });
  });

  test('a request that only the terminal can answer has one button, whose note goes with the wait', async () => {
    claude.setStatus('waiting');
    await claude.hook('PermissionRequest', { ...bash('cargo build'), agent_id: 'sub' });
    await sees('cargo build');
    await buttonIn(shop, 'Go to terminal').click();
    assert.deepEqual(await buttons(shop), ['Go to terminal']);
    await sees('Switch to its terminal yourself');
    claude.answerInTerminal();
    await page.getByText('Switch to its terminal yourself').waitFor({ state: 'detached' });
  });

  test('--session opens the board at that session', async () => {
    claude.ask(bash('npm ci'));
    const [{ id }] = JSON.parse(readFileSync(join(sandbox.toastbellHome, 'sessions.json'), 'utf8')).sessions;
    const other = await context.newPage();
    await other.goto((await startSettings(sandbox, ['--no-open', '--session', id])).address);
    await sessionOn(other, 'npm ci').and(other.locator(':focus')).waitFor();
    await other.close();
  });

  test("an agent's process cannot use the user's page, with its address or its token", async () => {
    const curl = (origin, path, secret) =>
      `curl -qs --noproxy '*' -X POST -d '"off"' -H 'Origin: ${origin}' -H 'Authorization: Bearer ${secret}' ` +
      `-o /dev/null -w '%{http_code}' ${origin}/${path}`;
    const unused = new URL((await startSettings(sandbox)).address);
    for (const command of [
      curl(unused.origin, 'enter', unused.searchParams.get('ticket')),
      curl(new URL(server.address).origin, 'snooze', await page.evaluate('sessionStorage.token')),
    ]) {
      assert.equal((await claude.run(command)).stdout, '403');
      assert.equal((await sandbox.run('sh', ['-c', command])).stdout, '200');
    }
  });

  test('a page that an agent has started says why it cannot answer', async () => {
    const printed = join(sandbox.root, 'address');
    writeFileSync(printed, '');
    void claude.run(`toastbell settings --no-open >'${printed}'`);
    claude.ask(bash('npm publish'));
    const other = await context.newPage();
    await other.goto(await waitFor(() => readFileSync(printed, 'utf8'), 'the address'));
    await sees('This page cannot answer requests', other);
    await sees('Run: npm publish', other);
    assert.deepEqual(await buttons(sessionOn(other)), ['Go to terminal']);
    await other.close();
  });

  test('it tells when the notifier is stopped, and goes on once that is back', async () => {
    await Promise.all([sees('The notifier is stopped'), sandbox.endNotifier()]);
    await page.getByText('The notifier is stopped').waitFor({ state: 'detached' });
    const asked = claude.ask(bash('npm start'));
    await allow(shop);
    assert.deepEqual(await asked.decision(), { behavior: 'allow' });
  });

  test('it is there after Back, a cut stream and in a second tab, and ends once every tab is closed', async () => {
    await page.goto('about:blank');
    // Longer than the server waits after a tab is closed.
    await page.waitForTimeout(7000);
    await page.goBack();
    await shop.waitFor();
    await Promise.all([page.waitForRequest(/watch/), page.evaluate('stop()')]);
    const asked = claude.ask(bash('npm run build'));
    await sees('npm run build');
    const second = await context.newPage();
    await second.goto(new URL('/#sessions', server.address).href);
    await allow(sessionOn(second));
    assert.deepEqual(await asked.decision(), { behavior: 'allow' });
    assert.deepEqual(await second.evaluate('[Object.keys(sessionStorage).sort(), localStorage.length]'), [
      ['tab', 'token'],
      0,
    ]);
    await Promise.all([page.close(), second.close()]);
    let exit;
    void server.exited.then((result) => (exit = result));
    assert.deepEqual(await waitFor(() => exit, 'the server to end'), [0, null]);
  });
});

test('an open board does not bring back what uninstall has removed', needs('chromium', 'linux'), async (t) => {
  const sandbox = makeSandbox(t);
  await sandbox.toastbell(['install']);
  const page = await (await startChromium(t)).newPage();
  await page.goto((await startSettings(sandbox)).address);
  await waitFor(sandbox.notifierPid, 'the notifier');
  await sandbox.toastbell(['uninstall']);
  await page.getByText('The notifier is stopped').waitFor();
  // Longer than the pause before a notifier is started again.
  await page.waitForTimeout(3000);
  assert.ok(!existsSync(sandbox.toastbellHome));
});
