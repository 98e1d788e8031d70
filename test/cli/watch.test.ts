import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { bash, startStandInClaude } from '../rig/answering.ts';
import { makeSandbox, needs, waitFor } from '../rig/index.ts';
import { repoFile } from '../rig/paths.ts';
import { defer } from '../rig/scope.ts';
import { shellQuote, startTmux } from '../rig/tmux.ts';

const WATCH = [repoFile('dist', 'cli.cjs'), 'sessions', '--watch'];

describe('sessions --watch', needs('linux'), () => {
  test('in a terminal it answers, outlives the notifier, and restores the terminal', needs('tmux'), async (t) => {
    const sandbox = makeSandbox(t);
    const claude = await startStandInClaude(sandbox, { project: join(sandbox.root, '가게') });
    const command = [process.execPath, ...WATCH].map(shellQuote).join(' ');
    const script = `echo before; old=$(stty -g); ${command}; echo "code $?"; [ "$old" = "$(stty -g)" ] && echo same; cat`;
    const pane = (await startTmux(t, sandbox.env)).open(script);
    async function pressOn(text, key) {
      await pane.waitForScreen(text);
      // It ignores a key that comes just as the screen changes.
      await sleep(700);
      pane.press(key);
    }
    await pane.waitForScreen('가게');
    pane.resize(80, 14);

    const first = claude.ask(bash('npm test'));
    await pressOn('a allow', 'a');
    assert.deepEqual(await first.decision(), { behavior: 'allow' });
    await pane.waitForScreen('working');

    const second = claude.ask(bash(`${'echo 한글\n'.repeat(12)}echo last`, { description: 'Say it' }));
    await pressOn('v view in full', 'v');
    await pressOn('There is more below', 'a');
    await pressOn('There is more below', 'Space');
    await pressOn('a allow', 'w');
    await pane.waitForScreen('and say');
    pane.type('다음에 하세요');
    await pressOn('다음에 하세요', 'Enter');
    assert.deepEqual(await second.decision(), { behavior: 'deny', message: '다음에 하세요' });

    await sandbox.endNotifier();
    await pane.waitForScreen('Waiting for the notifier');
    await pane.waitForScreen('x dismiss');
    const options = [{ label: 'Postgres' }, { label: 'SQLite' }];
    const third = claude.ask({
      tool_name: 'AskUserQuestion',
      tool_input: { questions: [{ question: 'Which?', options }] },
    });
    await pressOn('2 SQLite', '2');
    assert.deepEqual((await third.decision()).updatedInput.answers, { 'Which?': 'SQLite' });

    await pressOn('working', 'm');
    await pressOn('m unmute', 'q');
    await pane.waitForScreen('same');
    assert.deepEqual([pane.screen(), pane.format('cursor_flag')], ['before\ncode 0\nsame', '1']);
  });

  test('in a pipe it prints each change, as the plain list has it, ends with its reader, and lets uninstall be', async (t) => {
    const sandbox = makeSandbox(t);
    const claude = await startStandInClaude(sandbox, { project: join(sandbox.root, 'shop') });
    const [json, line, plain] = [['--json'], ['--line'], []].map((flags) => {
      const child = spawn(process.execPath, [...WATCH, ...flags], { env: sandbox.env });
      const follower = { child, text: '', exited: once(child, 'exit') };
      child.stdout.setEncoding('utf8').on('data', (text) => (follower.text += text));
      defer(t, () => (child.kill(), follower.exited));
      return follower;
    });
    const allShow = (text) => waitFor(() => [json, line, plain].every((one) => one.text.includes(text)), text);
    await allShow('working');
    claude.ask(bash('npm test'));
    await allShow('npm test');
    assert.match(line.text, /^1 working\n(.*\n)?1 waiting · shop · Run: npm test\n$/);
    assert.equal((await sandbox.toastbell(['sessions', '--line'])).stdout, '1 waiting · shop · Run: npm test\n');
    const [listed] = JSON.parse((await sandbox.toastbell(['sessions', '--json'])).stdout);
    assert.deepEqual(Object.keys(JSON.parse(json.text.trim().split('\n').at(-1))[0]), Object.keys(listed));
    assert.doesNotMatch(json.text + plain.text, /token|[0-9a-f]{32}|\x1b/);

    line.child.stdout.destroy();
    claude.answerInTerminal();
    assert.deepEqual(await line.exited, [0, null]);

    await sandbox.toastbell(['uninstall']);
    // A follower would have started the next notifier by now.
    await sleep(2500);
    assert.deepEqual([existsSync(sandbox.toastbellHome), json.child.exitCode], [false, null]);
  });
});
