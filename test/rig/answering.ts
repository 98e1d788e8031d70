// A stand-in for a Claude Code session whose requests can be answered. Not for Windows.
import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Payload } from './hooks.ts';
import type { Received } from './notification-server.ts';
import { repoFile } from './paths.ts';
import type { Env, Result } from './run-program.cjs';
import type { Sandbox } from './sandbox.ts';
import { defer } from './scope.ts';
import { waitFor } from './wait.ts';

export type StandInClaude = Awaited<ReturnType<typeof startStandInClaude>>;

export const bash = (command: string, more: Payload = {}): Payload => ({
  tool_name: 'Bash',
  tool_input: { command, ...more },
});

export type Status = 'busy' | 'waiting' | 'idle';

export function statusText(status: Status): string {
  const waitingFor = status === 'waiting' ? 'permission prompt' : undefined;
  return JSON.stringify({ status, waitingFor, statusUpdatedAt: Date.now() });
}

/** Installs the hooks if need be, and begins a turn. */
export async function startStandInClaude(
  sandbox: Sandbox,
  { project = sandbox.project, env = {} }: { project?: string; env?: Env } = {},
) {
  const profile = join(sandbox.home, '.claude');
  const sessionId = randomUUID();
  const transcript = join(profile, 'projects', 'project', `${sessionId}.jsonl`);
  for (const folder of [project, dirname(transcript), join(profile, 'sessions')])
    mkdirSync(folder, { recursive: true });
  writeFileSync(transcript, '');
  const settings = join(profile, 'settings.json');
  const installed = () => existsSync(settings) && JSON.parse(readFileSync(settings, 'utf8')).hooks;
  if (!installed()) await sandbox.toastbell(['install', '--agent', 'claude']);

  const agent = fork(repoFile('test/rig/guest/stand-in-agent.cjs'), {
    cwd: project,
    env: { ...sandbox.env, CLAUDE_CODE_ENTRYPOINT: 'cli', ...env },
    execArgv: [],
    detached: true,
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const exited = once(agent, 'exit');
  /** Ends it with its hooks, and with no word to toastbell, as a crash does. */
  const end = async () => void (agent.connected && agent.disconnect(), await exited);
  defer(sandbox.scope, end);

  /** Runs a line of sh as a child of the agent. */
  function run(command: string, input = ''): Promise<Result> {
    const id = randomUUID();
    agent.send({ id, command, input });
    return new Promise((resolve) =>
      agent.on('message', function take(reply: { id: string; result: Result }) {
        if (reply.id !== id) return;
        agent.off('message', take);
        resolve(reply.result);
      }),
    );
  }

  function hook(event: string, payload: Payload = {}): Promise<Result> {
    const session = { session_id: sessionId, transcript_path: transcript, cwd: project, hook_event_name: event };
    return run(installed()[event][0].hooks[0].command, JSON.stringify({ ...payload, ...session }));
  }

  function setStatus(status: Status): void {
    const file = join(profile, 'sessions', `${agent.pid}.json`);
    writeFileSync(`${file}.new`, statusText(status));
    renameSync(`${file}.new`, file);
  }

  /** Writes a call and its result into the transcript. */
  function endTool({ tool_name: name, tool_input: input }: Payload): void {
    const id = randomUUID();
    for (const block of [
      { type: 'tool_use', id, name, input },
      { type: 'tool_result', tool_use_id: id },
    ])
      appendFileSync(transcript, `${JSON.stringify({ timestamp: new Date(), message: { content: [block] } })}\n`);
  }

  setStatus('busy');
  await hook('UserPromptSubmit', { prompt: 'Go on' });
  await waitFor(sandbox.notifierPid, 'the notifier');

  const usual = asking(hook, setStatus);
  const waitIds = () => readFileSync(join(sandbox.toastbellHome, 'sessions.json'), 'utf8').match(/[\d-]+\.wait/g) ?? [];

  return {
    pid: agent.pid!,
    run,
    hook,
    setStatus,
    endTool,
    end,
    ...usual,
    /**
     * As `ask`, but the dialog comes only once the notifier has the request. With `ask`, a hook that is slow to start
     * leaves the first notification or push without words and buttons.
     */
    async askBeforeDialog(payload: Payload) {
      const known: string[] = await waitFor(waitIds, 'the stored sessions');
      const request = usual.ask(payload, { showsDialog: false });
      await waitFor(() => !request.isWaiting() || waitIds().some((id) => !known.includes(id)), 'the request');
      setStatus('waiting');
      return request;
    },
  };
}

/** What a stand-in does alike on every system. */
export function asking(
  hook: (event: string, payload: Payload) => Promise<Result>,
  setStatus: (status: Status) => void,
) {
  return {
    /** Puts up its dialog and runs the waiting hook. A decision that the hook prints takes the dialog down. */
    ask(payload: Payload, { showsDialog = true } = {}) {
      if (showsDialog) setStatus('waiting');
      let result: Result | undefined;
      void hook('PermissionRequest', payload).then((ended) => (ended.stdout && setStatus('busy'), (result = ended)));
      const ended = () => waitFor(() => result, 'the hook to end');
      return {
        isWaiting: () => !result,
        ended,
        /** Such as `{ behavior: 'allow' }`, or undefined where the hook has ended in silence. */
        async decision() {
          const { stdout } = await ended();
          return stdout ? JSON.parse(stdout).hookSpecificOutput.decision : undefined;
        },
      };
    },
    /** As a Yes does, this only changes its status. */
    answerInTerminal: () => setStatus('busy'),
  };
}

export const labelsOf = ({ actions }: Received): string[] => actions.filter((_, index) => index % 2 === 1).slice(1);

/** The notification on the screen that has this button, once that has been there long enough to be pressed. */
export async function notificationWith({ server }: Pick<Sandbox, 'server'>, label: string): Promise<Received> {
  const find = () => server.showing().find((one) => labelsOf(one).includes(label));
  for (;;) {
    const found = await waitFor(find, () => `a button "${label}" among ${JSON.stringify(server.showing())}`);
    await sleep(600);
    if (find() === found) return found;
  }
}

export const press = ({ server }: Pick<Sandbox, 'server'>, notification: Received, label: string): void =>
  void server.invoke(notification, notification.actions[notification.actions.lastIndexOf(label) - 1]!);

/** Presses until the hook ends, as a user would where a notification is redrawn under the pointer. Gives its decision. */
export async function pressUntilTaken(
  sandbox: Pick<Sandbox, 'server'>,
  label: string,
  request: ReturnType<StandInClaude['ask']>,
  isIt: (notification: Received) => boolean = () => true,
) {
  const { server } = sandbox;
  const find = () => server.showing().find((one) => isIt(one) && labelsOf(one).includes(label) && server.isHeard(one));
  async function pressOnce(): Promise<boolean> {
    const found = find();
    if (found) await sleep(600);
    if (found && find() === found) press(sandbox, found, label);
    return !request.isWaiting();
  }
  await waitFor(pressOnce, () => `"${label}" to be taken, among ${JSON.stringify(server.showing())}`);
  return request.decision();
}
