// Runs a real agent against a scripted model, in tmux and on a plain pty, and keeps the ledger of its notifications.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '../../src/system/errors.ts';
import { defer, makeSandbox, repoFile, waitFor } from '../rig/index.ts';
import { startLink } from '../rig/link.ts';
import { rigFile } from '../rig/paths.ts';
import type { Scope } from '../rig/scope.ts';
import { startSshServer } from '../rig/ssh.ts';
import { shellQuote, startTmux } from '../rig/tmux.ts';
import { type Expected, fits, judge, noFaults, type Shown, STALE_MS } from './ledger.ts';
import { PORT, type Profile, withModelAt } from './profile.ts';
import { readLines, saveRecording } from './recording.ts';

type Terminal = 'tmux' | 'pty';
export type Stage = Awaited<ReturnType<typeof setStage>>;

export interface Options {
  /** For the profile's model. A function gets the project's folder. */
  readonly script?: unknown;
  /** Beyond the profile's, by their path in the home folder. */
  readonly files?: Profile['files'];
  /** toastbell's. Pushes go to a webhook once `push.afterSeconds` is among them. */
  readonly settings?: Record<string, string | number | boolean>;
  readonly terminals?: Terminal[];
  /** The desktop is another machine's, which links to the agent's over SSH. */
  readonly isBehindLink?: boolean;
  /** Agents that run beside the profile's, each with its model and script. `install` then finds all by itself. */
  readonly others?: { profile: Profile; port: number; script: unknown }[];
}

/** What a terminal sends when its user goes elsewhere. Some agents ring only then. */
const FOCUS_LOST = '\x1b[O';
const OSC = /\x1b\].*?(\x07|\x1b\\)/gs;
/** OSC 9;4 is a progress bar, and OSC 99 with `p=?` a query. */
const OSC_NOTIFICATION = /\x1b\](9;(?!\d+;)|777;notify|99;(?![^;]*p=\?))/g;

const filters = process.argv.slice(2);
const [totals, delays] = [noFaults(), [] as number[]];

after(() => {
  const counts = Object.entries(totals).map(([name, faults]) => `${faults.length} ${name}`);
  console.log(`Notifications: ${counts.join(', ')}`);
  console.log(`From dialog to notification, in ms (target 300): ${delays.toSorted((a, b) => a - b).join(' ')}`);
});

/** Runs where every filter on the command line is part of "AGENT/NAME-TERMINAL". */
export function scenario(profile: Profile, name: string, options: Options, play: (stage: Stage) => Promise<void>) {
  for (const terminal of options.terminals ?? (['tmux', 'pty'] as const)) {
    const path = `${profile.id}/${name.replaceAll(/\W+/g, '-').toLowerCase()}-${terminal}`;
    if (!filters.every((filter) => path.includes(filter))) continue;
    test(path, async (t) => {
      const stage = await setStage(t, profile, options, terminal);
      try {
        const error = await play(stage).catch((cause) => cause);
        await sleep(STALE_MS);
        const faults = stage.faults();
        for (const kind of Object.keys(totals)) totals[kind].push(...faults[kind]);
        if (error) throw error;
        assert.deepEqual(faults, noFaults());
      } catch (error) {
        console.log(await stage.describe());
        throw error;
      }
      if (process.env.RECORD) stage.record(repoFile(`test/recordings/${path}.jsonl`));
    });
  }
}

const isInUse = (folder: string): boolean =>
  readdirSync('/proc').some((pid) => attempt(() => readlinkSync(`/proc/${pid}/cwd`)) === folder);

/** Codex's daemon outlives its terminal. Only one that this scenario has started has its scratch home. */
function endDaemonsOf(home: string): void {
  const words = (pid: string, file: string) => readFileSync(`/proc/${pid}/${file}`, 'utf8').split('\0');
  const isDaemon = (pid: string) =>
    words(pid, 'cmdline').includes('app-server') && words(pid, 'environ').includes(`HOME=${home}`);
  for (const pid of readdirSync('/proc')) attempt(() => isDaemon(pid) && process.kill(Number(pid), 'SIGKILL'));
}

async function setStage(scope: Scope, profile: Profile, options: Options, terminal: Terminal) {
  const sandbox = makeSandbox(scope);
  const { home, project, root, toastbell } = sandbox;
  // An agent goes on writing for a moment after its terminal has closed.
  defer(scope, () =>
    waitFor(() => !isInUse(project), 'the agent to end', { timeout: 10_000, interval: 200 }).catch(() => {}),
  );
  const desk = options.isBehindLink ? makeSandbox(scope) : sandbox;
  const desktop = () => ({ notifications: desk.notifications(), sounds: desk.calls('paplay').length });
  const [output, trace, pushes] = ['output', 'trace', 'pushes'].map((name) => join(root, name));
  for (const file of [output, trace, pushes]) writeFileSync(file, '');
  sandbox.env.TOASTBELL_TRACE = trace;
  const { others = [] } = options;
  const profiles = [profile, ...others.map((other) => withModelAt(other.port, other.profile))];
  const files = Object.assign({}, ...profiles.map((one) => one.files(sandbox)), options.files?.(sandbox));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), typeof content === 'string' ? content : JSON.stringify(content));
  }
  writeFileSync(join(project, 'build.sh'), 'touch started; while [ -d . ] && [ ! -e built ]; do sleep 0.1; done\n');
  await sandbox.run('git', ['init']);
  const PATH = `${sandbox.bin}:${rigFile('agents/bin')}:${rigFile('gemini/node_modules/.bin')}:/usr/bin:/bin`;
  await toastbell(others.length ? ['install'] : ['install', '--agent', profile.id], { env: { PATH } });
  // An agent writes its files as it exits, which must be over before its home is removed.
  defer(scope, () => waitFor(() => !isInUse(project), 'the agent to exit').catch(() => {}));

  defer(scope, () => endDaemonsOf(home));
  const tmux = await startTmux(scope, Object.assign({}, sandbox.env, ...profiles.map(({ env }) => env), { PATH }));
  async function serve(file: string, port: number, argument: string): Promise<void> {
    const words = [rigFile('agents/bin/node'), repoFile(`test/real-agents/${file}`), `${port}`, argument];
    await tmux.open(`exec ${words.map(shellQuote).join(' ')}`).waitForScreen('listening');
  }
  const script = typeof options.script === 'function' ? options.script(project) : options.script;
  await serve(profile.model ?? 'model.mjs', PORT, JSON.stringify(script ?? {}));
  for (const other of others) await serve(other.profile.model!, other.port, JSON.stringify(other.script));
  const settings = { ...options.settings };
  if ('push.afterSeconds' in settings) {
    settings['push.webhook.url'] = `http://127.0.0.1:${PORT + 1}/hook`;
    await serve('webhook.mjs', PORT + 1, pushes);
  }
  for (const [key, value] of Object.entries(settings)) await toastbell(['config', 'set', key, `${value}`]);

  if (options.isBehindLink) await startLink(desk, (await startSshServer(sandbox)).command).says(/Linked to/);

  const [expected, shown, pushed] = [[] as Expected[], [] as Shown[], [] as Shown[]];
  const poller = setInterval(() => {
    const at = Date.now();
    for (const [index, { title, body, fate }] of desktop().notifications.entries()) {
      shown[index] ??= { at, title, body };
      if (fate) shown[index][`${fate}At`] ??= at;
    }
    for (const [index, { title, body }] of readLines(pushes).entries())
      pushed[index] ??= { at, title, body: body ?? '', isPush: true };
  }, 15);
  defer(scope, () => clearInterval(poller));
  const screens: (() => string)[] = [];
  let causedAt = Date.now();

  /** Starts the agent, or `command` in its place. */
  async function start({ welcome = profile.welcome, command = profile.command, ready = profile.ready } = {}) {
    // `script` would outlive its pane, and keep the pty open.
    const onPty = `env -u TMUX -u TMUX_PANE -u TERM_PROGRAM -u TERM_PROGRAM_VERSION setpriv --pdeathsig KILL script -qec ${shellQuote(command)} /dev/null`;
    causedAt = Date.now();
    // The agents' own Node goes first.
    const pane = tmux.open(
      `cd ${shellQuote(project)}; export PATH=${shellQuote(rigFile('agents/bin'))}:$PATH TERM=xterm-256color
      ${terminal === 'tmux' ? command : onPty}`,
    );
    pane.record(output);
    screens.push(pane.screen);
    defer(scope, () => attempt(() => pane.hasEnded() || pane.close()));

    /** A key that comes just as a dialog opens is lost, and an Enter just after text counts as part of a paste. */
    async function pressAt(text: string, ...keys: string[]): Promise<void> {
      await pane.waitForScreen(text);
      for (const key of keys) {
        await sleep(1000);
        causedAt = Date.now();
        pane.press(key);
      }
    }
    async function prompt(text: string): Promise<void> {
      await sleep(1000);
      pane.type(text);
      await pressAt(text, 'Enter');
      pane.type(FOCUS_LOST);
    }
    for (const dialog of welcome) await pressAt(...dialog);
    await pane.waitForScreen(ready);
    return { ...pane, pressAt, prompt, quit: () => prompt('/exit').then(() => waitFor(pane.hasEnded, 'its exit')) };
  }

  /** Expects a notification of the user's last step, and waits for it. With `dialog`, a text on the screen, times it. */
  async function expect({ dialog, ...words }: Omit<Expected, 'from'> & { dialog?: string }) {
    const wanted: Expected = { from: causedAt, ...words };
    const earlier = expected.filter((one) => one.from === wanted.from && fits(wanted, { body: '', at: 0, ...one }));
    expected.push(wanted);
    const find = () =>
      [...shown, ...pushed].filter((one) => one.at >= wanted.from && fits(wanted, one))[earlier.length];
    if (dialog) await waitFor(() => screens.some((screen) => screen().includes(dialog)), `"${dialog}"`);
    const dialogAt = Date.now();
    if (!wanted.isOptional) {
      const { at } = await waitFor(find, `the notification "${wanted.title}"`);
      if (dialog) delays.push(at - dialogAt);
    }
    /** `over` says that the user's last step has ended this wait. */
    return { over: () => void (wanted.overAt = causedAt) };
  }

  function faults() {
    const bytes = readFileSync(output, 'latin1');
    const [bells, played] = [bytes.replaceAll(OSC, '').split('\x07').length - 1, desktop().sounds];
    // No client shows this tmux, so a bell that comes with the chime is not heard.
    const found = judge(
      expected,
      [...shown, ...pushed],
      terminal === 'tmux' ? Math.max(bells, played) : bells + played,
    );
    found.doubled.push(...(bytes.match(OSC_NOTIFICATION) ?? []).map(() => "the agent's own notification"));
    return found;
  }

  return {
    sandbox,
    desk,
    terminal,
    start,
    expect,
    faults,
    /** Lets time pass. A notification that is expected afterwards would be false before. */
    quietFor: (ms: number) => sleep(ms).then(() => void (causedAt = Date.now())),
    /** A step of the user's that is taken outside the agent's terminal begins now. */
    step: () => void (causedAt = Date.now()),
    /** Lets the command BUILD end. */
    endBuild() {
      causedAt = Date.now();
      writeFileSync(join(project, 'built'), '');
    },
    board: async () => JSON.parse((await toastbell(['sessions', '--json'])).stdout),
    describe: async () =>
      [
        ...screens.map((screen) => attempt(screen)),
        (await toastbell(['log'])).stdout,
        'The last events:',
        ...readFileSync(trace, 'utf8')
          .split('\n')
          .filter((line) => line.includes('"event"'))
          .slice(-6),
      ].join('\n'),
    record: (file: string) => saveRecording(file, { settings, expected, endedAt: Date.now() }, trace, root),
  };
}
