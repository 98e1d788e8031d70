import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { before, describe, test } from 'node:test';
import { makeWindows, needs, suiteScope, waitFor } from '../rig/index.ts';

/** Each session asks to run its own name, as a new notifier may show an earlier session's toast again. */
const requestOf = (windows, session_id) =>
  windows.payload('notification-exec', { session_id, details: { type: 'exec', command: session_id } });
const toastOf = (windows, session_id) =>
  waitFor(() => windows.toasts().find(({ texts }) => texts[1] === `Run: ${session_id}`), 'the toast');

describe('a click on a toast', needs('wine'), () => {
  const scope = suiteScope();
  let windows, first, second;
  async function toastFrom(terminal, session_id, options = {}) {
    await terminal.hook('Notification', requestOf(windows, session_id), options);
    return toastOf(windows, session_id);
  }
  const waitForFront = (terminal) =>
    waitFor(async () => (await windows.frontWindow()) === terminal.window, 'the window');
  const log = async () => JSON.parse((await windows.toastbell(['log', '--json'])).stdout);

  before(async () => {
    windows = await makeWindows(scope);
    await windows.toastbell(['install']);
    [first, second] = [await windows.openTerminal(), await windows.openTerminal()];
  });

  test("raises the older toast's own window, also after the notifier has exited", async () => {
    const older = await toastFrom(first, 'one');
    await toastFrom(second, 'two');
    assert.match(older.launch, /^toastbell:\/\/focus\/[0-9a-f]{16}$/);
    await windows.kill(windows.notifierPid());
    await first.minimise();
    await windows.click(`${older.launch}/`);
    await waitForFront(first);
  });

  test('goes to an editor that inherited WT_SESSION, whose silent bell gives way to the chime', async () => {
    const editor = await windows.openTerminal({ className: 'Chrome_WidgetWin_1', title: 'a.ts - shop - Code' });
    const toast = await toastFrom(editor, 'editor', { env: { WT_SESSION: '1', TERM_PROGRAM: 'vscode' } });
    const outcomes = await waitFor(
      async () => (await log()).findLast((entry) => entry.outcomes?.length === 3).outcomes,
      'the log',
    );
    assert.deepEqual(
      outcomes.map(({ channel }) => channel),
      ['toast', 'bell', 'sound'],
    );
    await second.raise();
    await windows.click(toast.launch);
    await waitForFront(editor);
  });

  test('needs no second Node while the notifier runs', async (t) => {
    const { launch } = await toastFrom(first, 'four');
    const [script, clicks] = ['bin\\click.cjs', 'clicks'].map((name) =>
      windows.toHost(`${windows.toastbellHome}\\${name}`),
    );
    const whole = readFileSync(script);
    t.after(() => writeFileSync(script, whole));
    writeFileSync(script, '');
    await second.raise();
    // A notifier that is slow to take a click leaves it to that script.
    await waitFor(
      async () => (await windows.click(launch), (await windows.frontWindow()) === first.window),
      'the window',
    );
    assert.deepEqual(readdirSync(clicks), []);
  });

  test('any other address is refused', async () => {
    const { launch } = await toastFrom(first, 'three');
    await second.raise();
    for (const uri of [`${launch}/x`, `${launch}" "more`, `${launch}&calc`, 'toastbell://focus/', 'toastbell:run']) {
      assert.equal((await windows.click(uri)).code, 2, uri);
    }
    assert.equal(await windows.frontWindow(), second.window);
  });
});

describe('the exact tab', needs('wine'), () => {
  const scope = suiteScope();
  const TITLE = "✋  Action Required (한 $(calc) 'c++')".padEnd(80);
  let windows, terminal, other, launch;
  const file = (name) => windows.toHost(`${windows.env.TEMP}\\${name}`);
  const clicks = async () =>
    JSON.parse((await windows.toastbell(['log', '--json'])).stdout).filter(({ event }) => event === 'click');

  async function openSession(session_id, title, windowTitle = 'Another tab') {
    const opened = await windows.openTerminal({ title: windowTitle });
    await other.raise();
    await opened.hook('Notification', requestOf(windows, session_id));
    // Only now, as the hook's PowerShell adds to the title where it is elevated.
    await opened.setTitle(title);
    const toast = await toastOf(windows, session_id);
    const stored = windows.toHost(`${windows.toastbellHome}\\sessions.json`);
    await waitFor(() => readFileSync(stored, 'utf8').includes(toast.tag), 'the stored session');
    return [opened, toast.launch];
  }

  /** Clicks, runs `meanwhile`, and gives the note in the log. */
  async function click(uri, meanwhile = async () => {}) {
    await other.raise();
    const { length } = await clicks();
    await windows.click(uri);
    await meanwhile();
    return (await waitFor(async () => (await clicks())[length], 'the log')).note;
  }

  /** Wine has no UI Automation, so the script is swapped for one that says it has begun, then waits for tab titles. */
  function standIn() {
    const script = `$folder = '${windows.env.TEMP}'
      [IO.File]::WriteAllText("$folder\\asked", $env:TOASTBELL_WINDOW)
      while (-not [IO.File]::Exists("$folder\\tabs-ready")) { [Threading.Thread]::Sleep(20) }
      [IO.File]::Delete("$folder\\tabs-ready")
      $tabs = @([IO.File]::ReadAllLines("$folder\\tabs") -cmatch $env:TOASTBELL_PATTERN)
      if ($tabs.Count -eq 1) { [IO.File]::WriteAllText("$folder\\selected", $tabs[0]) }
      $tabs.Count`;
    const [runtime] = readdirSync(windows.toHost(`${windows.toastbellHome}\\runtime`));
    writeFileSync(windows.toHost(`${windows.toastbellHome}\\runtime\\${runtime}\\dist\\ps1\\select-tab.ps1`), script);
    rmSync(file('selected'), { force: true });
  }
  async function asked() {
    assert.equal(await waitFor(() => Number(readFileSync(file('asked'), 'utf8')), 'the script'), terminal.window);
    rmSync(file('asked'));
    assert.equal(await windows.frontWindow(), terminal.window, 'the window comes first');
  }
  async function showTabs(...others) {
    writeFileSync(file('tabs'), [...others, await terminal.title()].join('\n'));
    writeFileSync(file('tabs-ready'), '');
  }
  const answer = (...others) => asked().then(() => showTabs(...others));
  const selected = () => readFileSync(file('selected'), 'utf8');
  const marked = (title) => `${title} [toastbell ${terminal.pid}]`;
  const SELECTED = 'window raised, tab selected';

  before(async () => {
    windows = await makeWindows(scope);
    await windows.toastbell(['install']);
    other = await windows.openTerminal();
    [terminal, launch] = await openSession('one', TITLE);
  });

  test('where the real script fails, the window is in front all the same', async () => {
    assert.match(await click(launch), /^window raised, but its tab was not selected: \w+/);
    assert.equal(await windows.frontWindow(), terminal.window);
    assert.equal(await terminal.title(), TITLE);
  });

  test('is found by its title, padded or not, which is left alone', async () => {
    standIn();
    assert.equal(await click(launch, () => answer('PowerShell', `${TITLE.trim()} 2`)), SELECTED);
    assert.equal(selected(), TITLE);
  });

  test('is marked for a moment where an unknown tab has the same title', async () => {
    standIn();
    assert.equal(await click(launch, () => answer(TITLE.trim()).then(() => answer(TITLE.trim()))), SELECTED);
    assert.equal(selected(), marked(TITLE));
    assert.equal(await terminal.title(), TITLE);
  });

  test('is still found where the agent retitles it meanwhile, and keeps the newest title', async () => {
    standIn();
    const note = await click(launch, async () => {
      await asked();
      await terminal.setTitle(`${TITLE}1`);
      await showTabs(TITLE);
      await asked();
      await terminal.setTitle(`${TITLE}2`);
      await waitFor(async () => (await terminal.title()) === marked(`${TITLE}2`), 'the mark');
      await showTabs(TITLE);
    });
    assert.deepEqual([note, selected(), await terminal.title()], [SELECTED, marked(`${TITLE}2`), `${TITLE}2`]);
  });

  test("is marked at once where another session has the same title, though that is also the window's", async () => {
    standIn();
    await terminal.setTitle(TITLE);
    [terminal, launch] = await openSession('twin', TITLE, TITLE);
    assert.equal(await click(launch, () => answer(TITLE)), SELECTED);
    assert.deepEqual([selected(), await terminal.title()], [marked(TITLE), TITLE]);
  });

  test('loses its mark also where the script fails, and `focus` says what happened', async () => {
    await other.raise();
    const { code, stdout } = await other.toastbell(['focus', launch.slice(-16, -10)]);
    assert.equal(code, 1);
    assert.match(stdout, /shop: window raised, but its tab was not selected/);
    assert.deepEqual([await windows.frontWindow(), await terminal.title()], [terminal.window, TITLE]);
  });

  test('needs no script where it is already showing', async () => {
    [terminal, launch] = await openSession('showing', 'Action Required (blog)  ', 'Action Required (blog)');
    assert.equal(await click(launch), 'window raised');
    assert.equal(await windows.frontWindow(), terminal.window);
  });

  test('gives one short message once it is closed', async () => {
    await windows.kill(windows.notifierPid());
    await terminal.close();
    const messages = () => windows.toasts().filter(({ texts }) => texts[0] === 'That terminal has been closed');
    assert.equal(await click(launch), 'its terminal has been closed');
    assert.equal((await waitFor(() => messages()[0], 'the message')).texts[1], 'shop');
  });
});
