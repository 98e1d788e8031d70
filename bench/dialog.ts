// The real Claude Code, offline and against a scripted model: does the hook that waits hold its dialog back?
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { labelsOf } from '../test/rig/answering.ts';
import { defer, makeSandbox, repoFile, waitFor } from '../test/rig/index.ts';
import { rigFile } from '../test/rig/paths.ts';
import { buildRelease } from '../test/rig/released.ts';
import type { Scope } from '../test/rig/scope.ts';
import { shellQuote, startTmux } from '../test/rig/tmux.ts';
import { MODEL_URL, PORT } from '../test/real-agents/profile.ts';
import { interleave, type Suite, timeOf } from './measure.ts';
import { ratioTable } from './report.ts';

/** The two are meant to be equal, and this is the noise. */
const TARGET = 1.05;
/** Claude Code takes an Enter just after text for a paste, and loses a key that comes just as a dialog opens. */
const PAUSE_MS = 1000;
const SCRIPTS = { ask: [{ calls: [['Bash', { command: 'mkdir build' }]] }] };

/** Starts Claude Code with the hooks that `cli` installs, and returns the measurement. */
async function startClaude(scope: Scope, cli: string, { hasAllow }: { hasAllow: boolean }) {
  const sandbox = makeSandbox(scope);
  const { home, project, root } = sandbox;
  const state = { hasCompletedOnboarding: true, projects: { [project]: { hasTrustDialogAccepted: true } } };
  mkdirSync(join(home, '.claude'));
  writeFileSync(join(home, '.claude.json'), JSON.stringify(state));
  writeFileSync(join(home, '.claude/settings.json'), JSON.stringify({ permissions: { defaultMode: 'default' } }));
  // Release 0.1.0 notifies through these.
  for (const name of ['notify-send', 'gdbus']) sandbox.fakeProgram(name);
  await timeOf(sandbox.run(process.execPath, [cli, 'install', '--agent', 'claude']));

  const tmux = await startTmux(scope, {
    ...sandbox.env,
    PATH: `${sandbox.bin}:${rigFile('agents/bin')}:/usr/bin:/bin`,
    ANTHROPIC_BASE_URL: MODEL_URL,
    ANTHROPIC_AUTH_TOKEN: 'fake',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  });
  const model = [rigFile('agents/bin/node'), repoFile('test/real-agents/model-claude.ts'), `${PORT}`];
  await tmux.open(`exec ${[...model, JSON.stringify(SCRIPTS)].map(shellQuote).join(' ')}`).waitForScreen('listening');
  const pane = tmux.open(`cd ${shellQuote(project)}; TERM=xterm-256color exec claude`);
  // It writes its files as it exits, which must be over before its home is removed.
  defer(scope, () => (pane.close(), sleep(2 * PAUSE_MS)));
  const output = join(root, 'output');
  pane.record(output);
  const press = (key: string) => sleep(PAUSE_MS).then(() => pane.press(key));
  await pane.waitForScreen('Make auto mode your default');
  await press('Escape');
  await pane.waitForScreen('for shortcuts');

  const requests = (): number =>
    hasAllow
      ? sandbox.notifications().filter((one) => labelsOf(one).includes('Allow')).length
      : sandbox.calls('notify-send').filter((args) => args.join().includes('mkdir build')).length;

  return async (): Promise<number> => {
    pane.type('task-ask');
    await sleep(PAUSE_MS);
    const before = requests();
    writeFileSync(output, '');
    const began = performance.now();
    pane.press('Enter');
    await waitFor(() => readFileSync(output).includes('proceed?'), pane.screen, { interval: 1 });
    const ms = performance.now() - began;
    await waitFor(() => requests() > before, `the notification of ${cli}`);
    await press('Escape');
    await waitFor(() => !pane.screen().includes('proceed?'), 'the dialog to close');
    await sleep(PAUSE_MS);
    return ms;
  };
}

export const dialog: Suite = {
  needs: ['linux', 'curl', 'release', 'agents'],
  async *run(scope) {
    const released = await startClaude(scope, buildRelease(scope), { hasAllow: false });
    const current = await startClaude(scope, repoFile('dist/cli.cjs'), { hasAllow: true });
    const results = await interleave([
      { name: 'Release 0.1.0, whose hook is asynchronous', measure: released },
      { name: 'The hook that waits', measure: current, target: TARGET },
    ]);
    yield ratioTable("From Enter until Claude Code's dialog", results);
  },
};
