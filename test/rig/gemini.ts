import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { geminiScript, repoFile } from './paths.ts';
import type { Env } from './run-program.cjs';
import type { Sandbox } from './sandbox.ts';
import { defer, tempFolder } from './scope.ts';
import { lettersOf, shellQuote, startTmux } from './tmux.ts';
import { waitFor } from './wait.ts';
import type { Windows } from './windows.ts';

/** One answer of the scripted model. `[...shell('a'), ...shell('b')]` makes parallel calls. */
type Reply = object[];

export const say = (text: string): Reply => [{ text }];
export const tool = (name: string, args: object): Reply => [{ functionCall: { name, args } }];
export const shell = (command: string): Reply => tool('run_shell_command', { command, description: 'A step.' });

type Options = {
  /** Used in order, one for each request to the model. */
  replies: Reply[];
  /** A folder (on Windows, a Windows path), made if absent. */
  project?: string;
  args?: string[];
  env?: Env;
};
type Launch = { project: string; args: string[]; env: Env };

/** Starts the real Gemini CLI, interactive and offline, and waits for its prompt. On Windows it has a Terminal window. */
export async function startGemini(host: Sandbox | Windows, options: Options) {
  const onWindows = 'openTerminal' in host;
  const toHost = onWindows ? host.toHost : String;
  const toGuest = onWindows ? host.toWindows : String;
  const project = options.project ?? host.project;
  mkdirSync(toHost(project), { recursive: true });
  writeOfflineSettings(toHost(host.home));

  const replies = join(tempFolder(host.scope), 'replies.jsonl');
  writeFileSync(replies, options.replies.map(asResponseLine).join('\n'));
  const launch = {
    project,
    args: [toGuest(geminiScript), '--fake-responses-non-strict', toGuest(replies), ...(options.args ?? [])],
    env: {
      GEMINI_API_KEY: 'fake',
      GEMINI_FORCE_FILE_STORAGE: 'true',
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      ...options.env,
    },
  };
  const { pane, title, bells, ended, terminal } = await (onWindows ? onWine(host, launch) : onLinux(host, launch));

  const waitForTitle = async (text: string): Promise<void> => {
    const what = (): string => `"${text}" in the title of this screen:\n${pane.screen()}`;
    await waitFor(async () => (await title()).includes(text), what, { interval: 50 });
  };
  /** A key that comes just as a dialog opens is lost. */
  async function answer(key: string): Promise<void> {
    await waitForTitle('Action Required');
    await sleep(500);
    pane.press(key);
    // Lets a next call tell its dialog from this one. Between parallel tool calls the title never changes.
    for (let tries = 0; tries < 60 && (await title()).includes('Action Required'); tries++) await sleep(50);
  }
  async function prompt(text: string): Promise<void> {
    // A short text may be on the screen already, as part of a tip or a path.
    const count = (): number => lettersOf(pane.screen()).split(lettersOf(text)).length;
    const before = count();
    pane.type(text);
    await waitFor(
      () => count() > before,
      () => `"${text}" to be typed on this screen:\n${pane.screen()}`,
      { interval: 100 },
    );
    // An Enter that follows at once counts as part of a paste.
    await sleep(500);
    pane.press('Enter');
  }

  await pane.waitForScreen('Type your message');
  await waitForTitle('Ready');
  await sleep(1000);

  return {
    /** On Windows: the terminal that it runs in, and the handle of that window. */
    terminal,
    window: terminal?.window,
    prompt,
    approve: () => answer('Enter'),
    decline: () => answer('3'),
    press: pane.press,
    screen: pane.screen,
    waitForScreen: pane.waitForScreen,
    title: async () => (await title()).trim(),
    /** "Action Required" and "Ready" show only once the event's hook has ended. */
    waitForTitle,
    /** Waits until the turn has ended with this text, its AfterAgent hook included. */
    waitForAnswer: (text: string) => pane.waitForScreen(text).then(() => waitForTitle('Ready')),
    bells,
    quit: () => prompt('/quit').then(ended),
  };
}

async function onLinux(sandbox: Sandbox, { project, args, env }: Launch) {
  const tmux = await startTmux(sandbox.scope, { ...sandbox.env, ...env });
  const output = join(tempFolder(sandbox.scope), 'output');
  writeFileSync(output, '');
  const command = [process.execPath, ...args].map(shellQuote).join(' ');
  const pane = tmux.open(`cd ${shellQuote(project)} && TERM=xterm-256color exec ${command}`);
  pane.record(output);
  defer(sandbox.scope, pane.close);
  return {
    pane,
    terminal: undefined,
    title: pane.title,
    // A title, like any other OSC sequence, ends in a BEL that does not ring.
    bells: () =>
      readFileSync(output, 'latin1')
        .replaceAll(/\x1b\].*?(\x07|\x1b\\)/gs, '')
        .split('\x07').length - 1,
    ended: async () => void (await waitFor(pane.hasEnded, 'Gemini to exit')),
  };
}

async function onWine(windows: Windows, { project, args, env }: Launch) {
  const terminal = await windows.openTerminal();
  const preload = windows.toWindows(repoFile('test/rig/guest/title-preload.cjs'));
  const pid = await terminal.runOnConsole(windows.nodeExe, ['--require', preload, ...args], { cwd: project, env });
  const { pane, title, bells } = terminal;
  return { pane: pane!, terminal, title, bells, ended: () => windows.waitForExit(pid) };
}

const asResponseLine = (parts: Reply): string =>
  JSON.stringify({
    method: 'generateContentStream',
    response: [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] }],
  });

/** What Gemini needs to start without a network or a question. A test that writes its own settings starts from these. */
export const offlineSettings = {
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  security: { auth: { selectedType: 'gemini-api-key' } },
  model: { name: 'gemini-2.5-flash' },
};

function writeOfflineSettings(home: string): void {
  const file = join(home, '.gemini', 'settings.json');
  mkdirSync(join(file, '..'), { recursive: true });
  if (!existsSync(file)) writeFileSync(file, JSON.stringify(offlineSettings, null, 2));
}
