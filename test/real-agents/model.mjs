// node model.mjs PORT CALLS: a scripted model behind the Anthropic, OpenAI chat and OpenAI Responses APIs.
// The prompt "task-NAME" gets the tool call CALLS[NAME], and once that is in the history, the answer. "task-fail" fails.
// "task-retry" fails once, in a way that is worth a retry.
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';

const [port, calls] = [Number(process.argv[2]), JSON.parse(process.argv[3])];
const ANSWER = 'All done.';
const usage = { input_tokens: 1, output_tokens: 1 };

let hasStumbled = false;

const apis = {
  '/v1/messages': (call) => [
    { type: 'message_start', message: { id: `msg_${Date.now()}`, role: 'assistant', content: [], usage } },
    {
      type: 'content_block_start',
      index: 0,
      content_block: call ? { type: 'tool_use', id: call.id, name: call.name, input: {} } : { type: 'text', text: '' },
    },
    {
      type: 'content_block_delta',
      index: 0,
      delta: call ? { type: 'input_json_delta', partial_json: call.arguments } : { type: 'text_delta', text: ANSWER },
    },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ],
  '/v1/responses': (call) => [
    { type: 'response.created', response: { id: 'response' } },
    {
      type: 'response.output_item.done',
      item: call
        ? { type: 'function_call', call_id: call.id, name: call.name, arguments: call.arguments }
        : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: ANSWER }] },
    },
    { type: 'response.completed', response: { id: 'response' } },
  ],
  '/v1/chat/completions'(call) {
    const tool_calls = call && [
      { index: 0, id: call.id, type: 'function', function: { name: call.name, arguments: call.arguments } },
    ];
    return [
      { delta: { role: 'assistant', ...(call ? { tool_calls } : { content: ANSWER }) }, finish_reason: null },
      { delta: {}, finish_reason: call ? 'tool_calls' : 'stop' },
    ].map((choice) => ({ id: 'chat', object: 'chat.completion.chunk', choices: [{ index: 0, ...choice }] }));
  },
};

createServer(async (request, response) => {
  const path = request.url.split('?')[0];
  const body = await readText(request);
  if (!apis[path]) return response.writeHead(404).end();

  // Requests without tools are side jobs, such as a title.
  const { messages, input, tools } = JSON.parse(body);
  const history = JSON.stringify(messages ?? input);
  const task = tools?.length ? [...history.matchAll(/task-(\w+)/g)].at(-1)?.[1] : undefined;
  if (task === 'fail') {
    const error = { type: 'invalid_request_error', message: 'mock failure' };
    return response.writeHead(400, { 'content-type': 'application/json' }).end(JSON.stringify({ error }));
  }
  if (task === 'retry' && !hasStumbled) {
    hasStumbled = true;
    return response.writeHead(500).end();
  }
  if (task === 'think') await new Promise((resolve) => setTimeout(resolve, 5000));
  const id = `call_${task}`;
  const [name, args] = (!history.includes(id) && calls[task]) || [];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of apis[path](name && { id, name, arguments: JSON.stringify(args) })) {
    response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
  }
  response.end(path.endsWith('completions') ? 'data: [DONE]\n\n' : '');
}).listen(port, '127.0.0.1', () => console.log('listening'));
