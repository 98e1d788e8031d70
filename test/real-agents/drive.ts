import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { defer, makeSandbox, repoFile, waitFor } from '../rig/index.ts';
import { rigFile } from '../rig/paths.ts';
import type { Scope } from '../rig/scope.ts';
import { shellQuote, startTmux } from '../rig/tmux.ts';
import { BUILD, type Call, PORT, type Profile, REFUSED } from './profiles.ts';

/** What a terminal sends when its user goes elsewhere. Some agents ring only then. */
const FOCUS_LOST = '\x1b[O';

const commandLine = (...words: string[]): string => words.map(shellQuote).join(' ');

/** A scratch user with toastbell installed, and the scripted model in a tmux that has no other network. */
export async function connect(scope: Scope, profile: Profile, moreCalls: Record<string, Call> = {}) {
  const sandbox = makeSandbox(scope);
  const { home, project, root, toastbell } = sandbox;
  for (const [path, content] of Object.entries(profile.files(sandbox))) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), typeof content === 'string' ? content : JSON.stringify(content));
  }
  writeFileSync(join(project, 'build.sh'), 'touch started; while [ -d . ] && [ ! -e built ]; do sleep 0.1; done\n');
  sandbox.fakeProgram('dbus-send');
  await sandbox.run('git', ['init']);
  await toastbell(['install', '--agent', profile.id]);

  const calls: Record<string, Call | undefined> = {
    build: profile.shell(BUILD),
    refuse: profile.shell(REFUSED),
    edit: profile.edit(join(project, 'notes.txt')),
    ask: profile.question,
    skip: profile.question,
    ...moreCalls,
  };
  const PATH = `${sandbox.bin}:${rigFile('agents/bin')}:/usr/bin:/bin`;
  const tmux = await startTmux(scope, { ...sandbox.env, ...profile.env, PATH });
  const model = repoFile('test/real-agents/model.mjs');
  await tmux.open(`exec ${commandLine('node', model, `${PORT}`, JSON.stringify(calls))}`).waitForScreen('listening');

  /** `command` stands in for the profile's. */
  async function start({ welcome = profile.welcome, command = profile.command } = {}) {
    const output = join(root, 'output');
    writeFileSync(output, '');
    // The agents' own Node goes first.
    const pane = tmux.open(
      `cd ${shellQuote(project)}; PATH=${shellQuote(rigFile('agents/bin'))}:$PATH TERM=xterm-256color ${command}`,
    );
    pane.record(output);
    defer(scope, () => pane.hasEnded() || pane.close());

    /** A key that comes just as a dialog opens is lost, and an Enter just after text counts as part of a paste. */
    async function pressAt(text: string, ...keys: string[]): Promise<void> {
      await pane.waitForScreen(text);
      for (const key of keys) await sleep(1000).then(() => pane.press(key));
    }
    async function prompt(text: string): Promise<void> {
      await sleep(1000);
      pane.type(text);
      await pressAt(text, 'Enter');
      pane.type(FOCUS_LOST);
    }
    for (const dialog of welcome) await pressAt(...dialog);
    await pane.waitForScreen(profile.ready);

    return {
      ...pane,
      prompt,
      quit: () => prompt('/exit').then(() => waitFor(pane.hasEnded, 'the agent to exit')),
      answer: (task: string, key: string) => pressAt(calls[task]![2], key),
      // A title, like any other OSC sequence, ends in a BEL that does not ring.
      bells: () =>
        readFileSync(output, 'latin1')
          .replaceAll(/\x1b\].*?(\x07|\x1b\\)/gs, '')
          .split('\x07').length - 1,
    };
  }
  return { sandbox, start };
}
