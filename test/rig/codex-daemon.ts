// A local server that plays what Codex's real daemon sent.
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { WebSocketServer } from 'ws';
import type { Payload } from './hooks.ts';
import { repoFile } from './paths.ts';
import type { Sandbox } from './sandbox.ts';
import { defer, type Scope } from './scope.ts';

interface Message {
  readonly id?: number | string;
  readonly method?: string;
  readonly params?: Payload;
  readonly result?: unknown;
}

export const THREAD = '00000000-0000-4000-8000-000000000001';
export const [WORKING, WAITING] = [[], ['waitingOnApproval']].map((activeFlags) => ({ type: 'active', activeFlags }));

export const captured = (name: string, sender = 'daemon'): Message[] =>
  JSON.parse(readFileSync(repoFile(`test/payloads/codex-daemon/${name}.json`), 'utf8')).flatMap(
    ({ from, message }: { from: string; message: Message }) => (from === sender ? message : []),
  );
export const requestIn = (name: string): Message =>
  captured(name).find(({ id, method }) => method && id !== undefined)!;

/** `open` are replayed to each subscriber, and their threads wait. */
export async function serve(scope: Scope, home: string, open: Message[] = [], results: Payload = {}) {
  mkdirSync(join(home, 'app-server-control'), { recursive: true });
  const http = createServer().listen(join(home, 'app-server-control/app-server-control.sock'));
  const [server, heard] = [new WebSocketServer({ server: http }), [] as Message[]];
  const send = (message: Message) => server.clients.forEach((client) => client.send(JSON.stringify(message)));
  const openIn = (threadId: unknown) => open.filter(({ params }) => params?.threadId === threadId);
  server.on('connection', (client) =>
    client.on('message', (data) => {
      const message: Message = JSON.parse(String(data));
      heard.push(message);
      const { id, method, params: { threadId } = {} } = message;
      if (!method) return;
      const thread = {
        name: 'Fix the cart',
        cwd: '/home/dev/shop',
        parentThreadId: threadId === THREAD ? null : THREAD,
        status: openIn(threadId).length ? WAITING : WORKING,
      };
      const loaded = [THREAD, ...open.map(({ params }) => params?.threadId)];
      const known: Payload = { 'thread/read': { thread }, 'thread/loaded/list': { data: loaded }, ...results };
      if (id !== undefined) send({ id, result: known[method] ?? {} });
      if (method === 'thread/resume') openIn(threadId).forEach(send);
    }),
  );
  const hangUp = () => server.clients.forEach((client) => client.terminate());
  defer(scope, () => (hangUp(), http.close()));
  await once(http, 'listening');
  const tell = (method: string, params: Payload) => send({ method, params: { threadId: THREAD, ...params } });
  return { heard, send, tell, hangUp, clients: server.clients };
}

/** Installs the hooks, serves `open`, and runs a request's hook from a process that passes for the daemon. */
export async function askThroughHook({ scope, home, toastbell, toastbellHome, run }: Sandbox, open: Message[]) {
  await toastbell(['install', '--agent', 'codex']);
  const server = await serve(scope, join(home, '.codex'), open);
  const payload = JSON.parse(readFileSync(repoFile('test/payloads/codex/approval.json'), 'utf8'));
  const transcript_path = join(home, `.codex/sessions/2026/01/01/rollout-${THREAD}.jsonl`);
  writeFileSync(join(home, 'event'), JSON.stringify({ ...payload, session_id: THREAD, transcript_path }));
  const daemon = `sh ${toastbellHome}/bin/hook.sh codex PermissionRequest <"$HOME/event"; read _ <"$HOME/end"`;
  await run('mkfifo', [join(home, 'end')]);
  const running = run('/bin/sh', ['-c', daemon, 'app-server'], { timeout: 600_000 });
  defer(scope, () => (writeFileSync(join(home, 'end'), '\n'), running));
  return server;
}
