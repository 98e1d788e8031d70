// A second client of Codex's daemon. Any reply to a request, even an error, answers it, so only the user's is ever sent.
import type { WebSocket } from 'ws';
import type { Detail } from '../../message/detail.ts';
import { platform } from '../../platform/platform.ts';
import type { AgentObservation, ListedRequest } from '../../sessions/event.ts';
import { NO_DETAIL } from '../../sessions/session.ts';
import { attempt } from '../../system/errors.ts';
import { version } from '../../system/package.ts';
import type { Answer, LiveOffer } from '../answer.ts';
import { fields, items, type Payload, text } from '../payload.ts';
import { offerOf, resultOf } from './offers.ts';
import { keyOf, listedRequest, type LiveRequest } from './requests.ts';
import { failureOf } from './rollout.ts';

/** A daemon that takes longer to answer is given up, and the hooks are believed. */
const ANSWER_MS = 3000;
/** The open requests follow the reply to a subscription within this time. */
const REPLAY_MS = 250;
const FAILURE_TRIES = 8;
/** Between two turns of a goal, a thread is idle for a moment. */
const GOAL_GAP_MS = 3000;

interface Thread {
  readonly id: string;
  /** Absent until the daemon has told. */
  status?: string;
  statusAt: number;
  isRead?: boolean;
  parent?: string;
  name?: string;
  cwd?: string;
  hasGoal?: boolean;
  failure?: Detail | undefined;
  /** Present while the daemon says that the thread waits. */
  wait?: Wait | undefined;
  /** By JSON-RPC id, which holds on this connection alone. */
  readonly requests: Map<unknown, LiveRequest>;
  /** By item id. A request to edit names no file, but its item does. */
  readonly edits: Map<unknown, Payload>;
  /** Keeps subscribing and unsubscribing in their order. */
  calls: Promise<unknown>;
}

interface Wait {
  readonly kind: ListedRequest['kind'];
  isSubscribed?: boolean;
  hadRequest?: boolean;
  isReplayed?: boolean;
}

export class Daemon {
  isClosed = false;
  readonly #threads = new Map<string, Thread>();
  readonly #followers = new Map<string, () => void>();
  readonly #replies = new Map<unknown, (result: Payload) => void>();
  readonly #offers = new WeakMap<LiveRequest, LiveOffer>();
  readonly #ready: Promise<unknown>;
  #socket: WebSocket | undefined;
  #lastId = 0;

  constructor(home: string) {
    this.#ready = this.#connect(home).catch(() => this.#close());
  }

  /** Returns the way to stop. The connection ends with its last follower. */
  follow(id: string, onChange: () => void): () => void {
    this.#followers.set(id, onChange);
    void this.#ready.then(() => this.#catchUp(id));
    return () => {
      this.#followers.delete(id);
      if (this.#followers.size === 0) this.#close();
      else this.#update();
    };
  }

  /**
   * Undefined where the daemon cannot tell. The requests listed `before` stand until it has told its own, and a
   * session that `isAtRest` stays so until it is known to work.
   */
  observe(id: string, before: readonly ListedRequest[] = [], isAtRest = false): AgentObservation | undefined {
    const thread = this.#threads.get(id);
    if (this.isClosed || thread?.status === 'notLoaded') return undefined;
    if (before.length > 0 && this.#isCatchingUp(id)) return { state: 'waiting', requests: before };
    // While it connects, a hook's claim must wait.
    if (!thread?.isRead) return { state: isAtRest ? 'idle' : 'working' };
    const { status, statusAt, hasGoal, failure, wait, name } = thread;
    const goesOn = status === 'idle' && hasGoal && performance.now() - statusAt < GOAL_GAP_MS;
    const isWorking = status === 'active' || (!isAtRest && (goesOn || (status === 'systemError' && !failure)));
    return {
      state: wait ? 'waiting' : isWorking ? 'working' : 'idle',
      requests: [...this.#threads.values()].filter((one) => this.#rootOf(one) === id).flatMap(requestsOf),
      failure,
      task: name,
    };
  }

  /** A subagent's request has none, as its prompt would stay on the screen. */
  offerFor(id: string, key: string): LiveOffer | undefined {
    const thread = this.#threads.get(id);
    const request = [...(thread?.requests.values() ?? [])].find((one) => keyOf(one) === key);
    if (!thread || !request || this.isClosed) return undefined;
    const offer = !this.#offers.has(request) && offerOf(request, thread.edits.get(request.params.itemId));
    if (offer) this.#offers.set(request, { ...offer, send: (answer) => void this.#reply(thread, request, answer) });
    return this.#offers.get(request);
  }

  /** Ids start again with a new daemon, so a reply goes only over the connection that brought its request. */
  async #reply({ requests }: Thread, request: LiveRequest, answer: Answer): Promise<void> {
    const { threadId, turnId: expectedTurnId } = request.params;
    if (answer.choice === 'deny' && answer.words)
      await this.#call('turn/steer', { threadId, expectedTurnId, input: [{ type: 'text', text: answer.words }] });
    if (!this.isClosed && requests.get(request.id) === request)
      this.#socket?.send(JSON.stringify({ id: request.id, result: resultOf(request, answer) }));
  }

  #isCatchingUp(id: string): boolean {
    const isUntold = (one: Thread): boolean =>
      !one.isRead || (this.#rootOf(one) === id && one.wait !== undefined && !one.wait.isReplayed);
    return !this.#threads.has(id) || [...this.#threads.values()].some(isUntold);
  }

  async #connect(home: string): Promise<void> {
    const { openSocket } = await import('./socket.ts');
    if (this.isClosed) return;
    const socket = (this.#socket = openSocket(home, platform.windows !== undefined));
    socket.on('error', () => this.#close()).on('close', () => this.#close());
    socket.on('message', (data) => this.#receive(fields(attempt(() => JSON.parse(String(data))))));
    const timer = setTimeout(() => this.#close(), ANSWER_MS).unref();
    await new Promise((resolve) => socket.once('open', resolve));
    clearTimeout(timer);
    const clientInfo = { name: 'toastbell', version };
    await this.#call('initialize', { clientInfo, capabilities: { experimentalApi: true } });
    socket.send(JSON.stringify({ method: 'initialized' }));
  }

  #close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.#socket?.terminate();
    this.#update();
  }

  /** A call that fails has an empty result. */
  #call(method: string, params: object): Promise<Payload> {
    if (this.isClosed) return Promise.resolve({});
    const id = `toastbell-${++this.#lastId}`;
    const timer = setTimeout(() => this.#close(), ANSWER_MS).unref();
    this.#socket?.send(JSON.stringify({ id, method, params }));
    return new Promise<Payload>((resolve) => this.#replies.set(id, resolve)).finally(() => clearTimeout(timer));
  }

  /** Only changes are sent, so what a thread and its subagents do now is asked for. */
  async #catchUp(id: string): Promise<void> {
    const { data } = await this.#call('thread/loaded/list', {});
    for (const loaded of [id, ...items(data)]) this.#thread(text(loaded));
    this.#update();
  }

  #thread(id: string): Thread {
    const known = this.#threads.get(id);
    if (known) return known;
    const thread: Thread = { id, statusAt: 0, requests: new Map(), edits: new Map(), calls: Promise.resolve() };
    this.#threads.set(id, thread);
    void this.#ready.then(() => this.#read(thread));
    return thread;
  }

  async #read(thread: Thread): Promise<void> {
    const ask = (method: string): Promise<Payload> => this.#call(method, { threadId: thread.id });
    const [read, { goal }] = await Promise.all([ask('thread/read'), ask('thread/goal/get')]);
    const { parentThreadId, name, cwd, status } = fields(read.thread);
    Object.assign(thread, { isRead: true, parent: text(parentThreadId), cwd: text(cwd) });
    // What has been heard meanwhile is newer.
    thread.name ??= text(name);
    thread.hasGoal ??= fields(goal).status === 'active';
    if (!thread.status) this.#setStatus(thread, fields(status));
    this.#update();
  }

  #receive({ id, method, params, result }: Payload): void {
    if (method === undefined) {
      this.#replies.get(id)?.(fields(result));
      return void this.#replies.delete(id);
    }
    const about = fields(params);
    if (!text(about.threadId)) return;
    const thread = this.#thread(text(about.threadId));
    if (id !== undefined) this.#addRequest(thread, { id, method: text(method), params: about });
    else if (method === 'serverRequest/resolved') thread.requests.delete(about.requestId);
    else if (method === 'thread/status/changed') this.#setStatus(thread, fields(about.status));
    else if (method === 'thread/name/updated') thread.name = text(about.threadName);
    else if (text(method).startsWith('thread/goal/')) thread.hasGoal = fields(about.goal).status === 'active';
    else if (method === 'thread/closed' && !this.#followers.has(thread.id)) this.#threads.delete(thread.id);
    else return method === 'item/started' ? keepEdits(thread, [about.item]) : undefined;
    this.#update();
  }

  #addRequest(thread: Thread, request: LiveRequest): void {
    if (!listedRequest(request, undefined, '')) return;
    thread.requests.set(request.id, request);
    if (thread.wait) thread.wait.hadRequest = true;
  }

  #setStatus(thread: Thread, { type, activeFlags }: Payload): void {
    const [status, flags] = [text(type) || 'notLoaded', items(activeFlags)];
    Object.assign(thread, { status, statusAt: performance.now(), failure: undefined });
    if (status === 'systemError') void this.#readFailure(thread);
    if (flags.length > 0) {
      const kind = flags.includes('waitingOnApproval') ? 'approval' : 'question';
      thread.wait ??= { kind, hadRequest: thread.requests.size > 0 };
      return;
    }
    // The daemon subscribes its clients to a new subagent unasked.
    if (thread.wait?.isSubscribed || (thread.parent && status !== 'active')) this.#unsubscribe(thread);
    if (thread.wait || status !== 'active') forgetRequests(thread);
    thread.wait = undefined;
  }

  /** The turn's error may be stored a moment after the status has changed. */
  async #readFailure(thread: Thread, triesLeft = FAILURE_TRIES): Promise<void> {
    const { data } = await this.#call('thread/turns/list', { threadId: thread.id, limit: 1 });
    const { error } = fields(items(data)[0]);
    if (thread.status !== 'systemError') return;
    if (!error && triesLeft > 0)
      return void setTimeout(() => void this.#readFailure(thread, triesLeft - 1), REPLAY_MS).unref();
    thread.failure = failureOf(fields(error));
    this.#update();
  }

  /** A subscription brings the requests. It also keeps the thread loaded, so it lasts only as long as the wait. */
  #update(): void {
    for (const thread of this.#threads.values()) {
      const [{ wait }, isFollowed] = [thread, this.#followers.has(this.#rootOf(thread))];
      if (!wait || !thread.isRead || Boolean(wait.isSubscribed) === isFollowed) continue;
      thread.wait = { kind: wait.kind, isSubscribed: isFollowed, hadRequest: isFollowed && wait.hadRequest };
      if (isFollowed) this.#subscribe(thread, thread.wait);
      else this.#unsubscribe(thread);
    }
    for (const onChange of this.#followers.values()) onChange();
  }

  #subscribe(thread: Thread, wait: Wait): void {
    const params = { threadId: thread.id, excludeTurns: true, initialTurnsPage: { limit: 1, itemsView: 'full' } };
    thread.calls = thread.calls.then(async () => {
      if (thread.wait !== wait) return;
      const { initialTurnsPage } = await this.#call('thread/resume', params);
      keepEdits(thread, items(fields(items(fields(initialTurnsPage).data)[0]).items));
      setTimeout(() => ((wait.isReplayed = true), this.#update()), REPLAY_MS).unref();
    });
  }

  #unsubscribe(thread: Thread): void {
    forgetRequests(thread);
    thread.calls = thread.calls.then(() => this.#call('thread/unsubscribe', { threadId: thread.id }));
  }

  #rootOf({ id, parent }: Thread): string {
    const above = parent && this.#threads.get(parent);
    return above ? this.#rootOf(above) : parent || id;
  }
}

function forgetRequests({ requests, edits }: Thread): void {
  requests.clear();
  edits.clear();
}

function keepEdits({ edits }: Thread, started: readonly unknown[]): void {
  for (const item of started.map(fields)) if (item.type === 'fileChange') edits.set(item.id, item);
}

function requestsOf({ id, wait, requests, edits, cwd = '' }: Thread): ListedRequest[] {
  if (!wait) return [];
  // A wait of a kind that is not known here is still a wait.
  if (wait.isReplayed && !wait.hadRequest) return [{ key: id, kind: wait.kind, detail: NO_DETAIL }];
  return [...requests.values()].flatMap(
    (request) => listedRequest(request, edits.get(request.params.itemId), cwd) ?? [],
  );
}
