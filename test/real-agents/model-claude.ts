// node model-claude.ts PORT SCRIPTS: a model behind the Anthropic API that plays a script of several replies.
// The words "task-NAME" in a prompt start SCRIPTS[NAME], so a subagent, a teammate or `claude -p` can have its own.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

/** Tool calls that are made together, or a refusal, or else text that ends the turn. */
export interface Reply {
  readonly calls?: [tool: string, input: object][];
  readonly error?: { status: number; body: string };
  readonly text?: string;
  readonly afterMs?: number;
}
export type Scripts = Record<string, Reply[]>;

interface Message {
  readonly role: string;
  readonly content: string | { text?: string }[];
}

const port = Number(process.argv[2]);
const scripts: Scripts = JSON.parse(process.argv[3]!);
const usage = { input_tokens: 1, output_tokens: 1 };

function scriptNamedIn({ role, content }: Message): Reply[] | undefined {
  if (role !== 'user') return undefined;
  const words = typeof content === 'string' ? content : content.map(({ text }) => text).join('\n');
  return [...words.matchAll(/task-(\w+)/g)].map(([, name]) => scripts[name!]).findLast(Boolean);
}

/** The history tells how far a script has come, so any number of agents can play it at once. */
function nextReply(messages: Message[]): Reply {
  const start = messages.findLastIndex(scriptNamedIn);
  if (start < 0) return {};
  const played = messages.slice(start).filter(({ role }) => role === 'assistant').length;
  return scriptNamedIn(messages[start]!)![played] ?? {};
}

function eventsOf({ calls, text = 'All done.' }: Reply) {
  const blocks = calls?.map(([name, input]) => [
    { type: 'tool_use', id: `call_${randomUUID()}`, name, input: {} },
    { type: 'input_json_delta', partial_json: JSON.stringify(input) },
  ]) ?? [
    [
      { type: 'text', text: '' },
      { type: 'text_delta', text },
    ],
  ];
  return [
    { type: 'message_start', message: { id: `msg_${randomUUID()}`, role: 'assistant', content: [], usage } },
    ...blocks.flatMap(([content_block, delta], index) => [
      { type: 'content_block_start', index, content_block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: calls ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

createServer(async (request, response) => {
  if (request.url?.split('?')[0] !== '/v1/messages') return void response.writeHead(404).end();
  const { messages, tools } = (await json(request)) as { messages: Message[]; tools?: unknown[] };
  // Requests without tools are side jobs, such as a title.
  const reply = tools?.length ? nextReply(messages) : { text: '{"title":"Tidy the shop"}' };
  await sleep(reply.afterMs ?? 0);
  const { error } = reply;
  if (error) return void response.writeHead(error.status, { 'content-type': 'application/json' }).end(error.body);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of eventsOf(reply)) response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  response.end();
}).listen(port, '127.0.0.1', () => console.log('listening'));
