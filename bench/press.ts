// From a press until the agent has the answer.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ownIdentity } from '../src/transport/identity.ts';
import { post } from '../src/transport/post.ts';
import type { BoardState } from '../src/transport/protocol.ts';
import { bash, notificationWith, press, startStandInClaude } from '../test/rig/answering.ts';
import { askThroughHook, requestIn, WAITING, WORKING } from '../test/rig/codex-daemon.ts';
import { makeSandbox, type Sandbox, waitFor } from '../test/rig/index.ts';
import type { Received } from '../test/rig/notification-server.ts';
import { interleave, type Suite } from './measure.ts';
import { timeTable } from './report.ts';

const TARGET_MS = 50;

interface Agent {
  readonly name: string;
  readonly sandbox: Sandbox;
  /** Makes a request. The function that it returns gives the time at which the agent had an Allow. */
  ask(): () => Promise<number>;
}

async function claudeIn(sandbox: Sandbox): Promise<Agent> {
  const { hook, setStatus } = await startStandInClaude(sandbox);
  let count = 0;
  function ask() {
    setStatus('waiting');
    const running = hook('PermissionRequest', bash(`npm test -- case-${++count}`));
    return async () => {
      const { stdout } = await running;
      const at = performance.now();
      assert.deepEqual(JSON.parse(stdout).hookSpecificOutput.decision, { behavior: 'allow' });
      setStatus('busy');
      return at;
    };
  }
  return { name: "Claude Code's hook has printed and ended", sandbox, ask };
}

async function codexIn(sandbox: Sandbox): Promise<Agent> {
  const open: ReturnType<typeof requestIn>[] = [];
  const { tell, clients } = await askThroughHook(sandbox, open);
  const client = await waitFor(() => [...clients][0], 'the notifier to connect');
  let count = 0;
  function ask() {
    const [request, id] = [requestIn('command'), ++count];
    open.push({ ...request, id, params: { ...request.params, itemId: `call-${id}` } });
    tell('thread/status/changed', { status: WAITING });
    return async () => {
      const [reply] = await once(client, 'message');
      const at = performance.now();
      assert.deepEqual(JSON.parse(String(reply)), { id, result: { decision: 'accept' } });
      open.pop();
      tell('serverRequest/resolved', { requestId: id });
      tell('thread/status/changed', { status: WORKING });
      return at;
    };
  }
  return { name: "Codex's daemon has the reply", sandbox, ask };
}

/** What a click on Windows, the page and the watch view send, with the caller's proof. */
async function prepareCall({ toastbellHome }: Sandbox): Promise<() => Promise<void>> {
  const [socket = '', proof = '', pid] = readFileSync(join(toastbellHome, 'address'), 'utf8').split('\n');
  const address = { socket, proof, pid: Number(pid) };
  const [caller, heard] = [{ ...ownIdentity(), greetingMs: 5000 }, new AbortController()];
  let board: BoardState | undefined;
  const onLine = (line: string): void => ((board = JSON.parse(line)), heard.abort());
  await post(address, '/stream/board', '{"surface":"page"}', { ...caller, onLine, signal: heard.signal });
  const { token } = board!.rows[0]!.requests[0]!.buttons.find(({ choice }) => choice === 'allow')!;
  return async () => {
    const reply = await post(address, '/press', JSON.stringify({ token }), caller);
    assert.deepEqual(reply, { status: 'answered', body: '"sent"' });
  };
}

/** Each gets ready to press Allow. */
const WAYS: Record<string, (sandbox: Sandbox, notification: Received) => Promise<() => unknown>> = {
  "The notification server's signal": async (sandbox, notification) => () => press(sandbox, notification, 'Allow'),
  'The `press` call': prepareCall,
};

export const pressing: Suite = {
  needs: ['linux', 'curl'],
  async *run(scope) {
    const agents = [await claudeIn(makeSandbox(scope)), await codexIn(makeSandbox(scope))];
    const contenders = agents.flatMap(({ name, sandbox, ask }) =>
      Object.entries(WAYS).map(([way, prepare]) => ({
        name: `${way}, until ${name}`,
        target: TARGET_MS,
        async measure(): Promise<number> {
          const allowedAt = ask();
          const pressAllow = await prepare(sandbox, await notificationWith(sandbox, 'Allow'));
          const began = performance.now();
          const [ended] = await Promise.all([allowedAt(), pressAllow()]);
          await waitFor(() => sandbox.server.showing().length === 0, 'the notification to go');
          return ended - began;
        },
      })),
    );
    yield timeTable('A press reaching the agent', await interleave(contenders));
  },
};
