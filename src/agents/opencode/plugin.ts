// The text of the plugin, which OpenCode runs inside its own process. It hands each event to the hook.

/** A file without this line is not toastbell's, whatever its name. */
export const SIGNATURE = '// Written by toastbell. "toastbell uninstall --agent opencode" removes this file.';

/** `hook` is the program and its arguments, less the event. */
export const pluginText = (hook: readonly string[]): string => `${SIGNATURE}
import { spawn } from 'node:child_process';

const HOOK = ${JSON.stringify(hook)};
${BODY}`;

export const hookIn = (plugin: string): unknown => JSON.parse(/^const HOOK = (.*);\r?$/m.exec(plugin)?.[1] ?? '[]');

const BODY = String.raw`// The terminal interface runs its plugins in a worker. A script's run and a server do not.
const isAttended = /worker\.[jt]s$/.test(process.argv[1] ?? '');

// OpenCode awaits these functions, so none may wait or throw.
const harmless = (action) => async (...args) => {
  try {
    action(...args);
  } catch {}
};

export const Toastbell = async ({ client, directory }) => {
  // OpenCode loads the plugins of OPENCODE_CONFIG_DIR beside the usual ones, and one copy is enough.
  const served = (globalThis[Symbol.for('toastbell')] ??= new WeakSet());
  if (process.env.TOASTBELL_DISABLE === '1' || !client || served.has(client)) return {};
  served.add(client);

  const [parents, turns, inputs, requests] = [new Map(), new Map(), new Map(), new Map()];
  const rootOf = (id) => (parents.has(id) ? rootOf(parents.get(id)) : id);
  let sentAt = 0;

  function tell(event, id, fields, onOutput) {
    // Hooks can overtake each other, and this puts them back in order.
    sentAt = Math.max(Date.now(), sentAt + 1);
    const subagent = parents.has(id) ? id : undefined;
    const payload = JSON.stringify({ sessionId: rootOf(id), cwd: directory, subagent, sentAt, ...fields });
    // Detached, as a script's run exits right after its last event.
    const hook = spawn(HOOK[0], [...HOOK.slice(1), onOutput ? event + '.wait' : event], {
      stdio: ['pipe', onOutput ? 'pipe' : 'ignore', 'ignore'],
      detached: true,
      windowsHide: true,
    });
    let output = '';
    hook.on('error', () => {}).unref();
    hook.stdin.on('error', () => {}).end(payload);
    hook.stdout?.on('data', (chunk) => (output += chunk)).on('end', harmless(() => output && onOutput(output)));
  }

  function open(kind, request) {
    const { id, sessionID, tool } = request;
    // The id never leaves this function, so a hook can answer only the request that it was given.
    function reply(output) {
      if (!requests.has(id)) return;
      // The plugin's client has no method for these routes.
      client._client.post({ url: '/' + kind + '/' + id + '/reply', body: JSON.parse(output) }).catch(() => {});
    }
    requests.set(id, sessionID);
    const input = inputs.get(sessionID)?.get(tool?.callID);
    tell(kind, sessionID, { request, input }, isAttended && !parents.has(sessionID) ? reply : undefined);
  }

  function close(id) {
    const sessionID = requests.get(id);
    if (requests.delete(id)) tell('answered', sessionID, { request: { id } });
  }

  function endTurn(id, event, fields) {
    turns.delete(id);
    tell(event, id, fields);
  }

  function onIdle(id) {
    inputs.delete(id);
    // Esc drops a request with no event of its own.
    for (const [key, sessionID] of requests) if (sessionID === id) close(key);
    const turn = turns.get(id);
    if (!turn) return;
    if (turn.error) endTurn(id, 'failed', { error: turn.error });
    else if (turn.isComplete || !isAttended) endTurn(id, 'done', { answer: turn.answer });
    // The turn is kept, as its error may still follow.
    else tell('interrupt', id);
  }

  function onError({ sessionID, error }) {
    const turn = turns.get(sessionID);
    if (!turn || error?.name === 'MessageAbortedError') return;
    const words = error?.data?.message ?? error?.name ?? '';
    // OpenCode may shorten the history and go on.
    if (error?.name === 'ContextOverflowError') turn.error = words;
    else endTurn(sessionID, 'failed', { error: words });
  }

  function onPart({ sessionID, type, text, time, reason, metadata }) {
    const turn = turns.get(sessionID);
    if (!turn) return;
    if (type === 'step-start') turns.set(sessionID, {});
    // Some providers give the reason "stop" for a step that calls a tool.
    if (type === 'tool' && !metadata?.providerExecuted) turn.hasTool = true;
    if (type === 'step-finish') turn.isComplete = reason !== 'tool-calls' && !turn.hasTool;
    if (type === 'text' && time?.end) turn.answer = text;
  }

  const onSession = ({ info }) => info.parentID && parents.set(info.id, info.parentID);
  const handlers = {
    'session.created': onSession,
    'session.updated': onSession,
    'session.deleted': ({ info }) => info.parentID || endTurn(info.id, 'end'),
    'session.status': ({ sessionID, status }) => status.type === 'idle' && onIdle(sessionID),
    'session.error': onError,
    'message.part.updated': ({ part }) => onPart(part),
    'permission.asked': (request) => open('permission', request),
    'question.asked': (request) => open('question', request),
    'permission.replied': ({ requestID }) => close(requestID),
    'question.replied': ({ requestID }) => close(requestID),
    'question.rejected': ({ requestID }) => close(requestID),
  };

  return {
    event: harmless(({ event }) => handlers[event.type]?.(event.properties)),
    'chat.message': harmless(({ sessionID }, { parts }) => {
      if (parents.has(sessionID)) return;
      turns.set(sessionID, {});
      const prompt = parts.find((part) => part.type === 'text' && !part.synthetic)?.text;
      tell('prompt', sessionID, { prompt });
    }),
    // A request does not hold its call's arguments.
    'tool.execute.before': harmless(({ sessionID, callID }, { args }) =>
      inputs.set(sessionID, (inputs.get(sessionID) ?? new Map()).set(callID, args)),
    ),
  };
};
`;
