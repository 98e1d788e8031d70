// A stand-in for a Claude Code session on Windows, whose requests can be answered.
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Status, asking, statusText } from './answering.ts';
import type { Payload } from './hooks.ts';
import type { Result } from './run-program.cjs';
import { waitFor } from './wait.ts';
import type { Windows } from './windows.ts';

export type WindowsClaude = Awaited<ReturnType<typeof startWindowsClaude>>;
export type Toast = ReturnType<Windows['toasts']>[number];

/** The driver must have its reply within two minutes. */
const LONGEST_HOOK_MS = 110_000;

/**
 * Installs the hooks if need be, and begins a turn in a terminal of its own. What `terminal` runs is the agent's child,
 * and what `windows` runs is the user's.
 */
export async function startWindowsClaude(windows: Windows, { project = windows.project } = {}) {
  const { toHost } = windows;
  const profile = `${windows.home}\\.claude`;
  const sessionId = randomUUID();
  const transcript = `${profile}\\projects\\project\\${sessionId}.jsonl`;
  for (const folder of [project, `${profile}\\projects\\project`, `${profile}\\sessions`])
    mkdirSync(toHost(folder), { recursive: true });
  writeFileSync(toHost(transcript), '');
  const settings = toHost(`${profile}\\settings.json`);
  const installed = () => existsSync(settings) && JSON.parse(readFileSync(settings, 'utf8')).hooks;
  if (!installed()) await windows.toastbell(['install', '--agent', 'claude']);
  const terminal = await windows.openTerminal();

  const session = { session_id: sessionId, transcript_path: transcript, cwd: project };

  /** In PowerShell, as Claude Code does where there is no Git Bash. */
  function hook(event: string, payload: Payload = {}): Promise<Result> {
    const { command, args } = installed()[event][0].hooks[0];
    const [input, env] = [
      JSON.stringify({ ...payload, ...session, hook_event_name: event }),
      { CLAUDE_CODE_ENTRYPOINT: 'cli' },
    ];
    const options = { input, env, cwd: project, timeout: LONGEST_HOOK_MS };
    // Release 0.1.0 names a program and its arguments.
    if (args) return terminal.run(command, args, options);
    return terminal.run(windows.powershell, ['-NoProfile', '-NonInteractive', '-Command', command], options);
  }

  function setStatus(status: Status): void {
    const file = toHost(`${profile}\\sessions\\${terminal.pid}.json`);
    writeFileSync(`${file}.new`, statusText(status));
    renameSync(`${file}.new`, file);
  }

  setStatus('busy');
  await hook('UserPromptSubmit', { prompt: 'Go on' });
  await waitFor(windows.notifierPid, 'the notifier');
  return {
    pid: terminal.pid,
    terminal,
    session,
    hasHook: (event: string) => event in installed(),
    hook,
    setStatus,
    ...asking(hook, setStatus),
  };
}

/** The toasts that have been neither replaced nor removed. */
export function showingToasts(windows: Windows): Toast[] {
  const calls = windows.toastCalls();
  const isLatest = ({ tag, time, xml }: Toast): boolean => {
    const last = calls.findLast((call) => call.tag === tag || call.verb === 'clear');
    return last?.time === time && last.xml === xml;
  };
  return windows.toasts().filter(isLatest);
}

export const buttonsOf = ({ actions }: Toast): string[] => actions.map(({ content }) => content!);

export const uriOf = ({ actions }: Toast, label: string): string =>
  actions.find(({ content }) => content === label)!.arguments!;

/** The toast on the screen that has this button, once that has been there long enough to be pressed. */
export async function toastWith(windows: Windows, label: string): Promise<Toast> {
  const find = () => showingToasts(windows).find((toast) => buttonsOf(toast).includes(label));
  for (;;) {
    const found = await waitFor(find, () => `a button "${label}" among ${JSON.stringify(windows.toastCalls())}`);
    await sleep(600);
    if (find()?.time === found.time) return found;
  }
}
