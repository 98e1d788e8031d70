// node model-codex.mjs PORT SCRIPT: a scripted model behind the OpenAI Responses API.
// The prompt "task-NAME" gets the steps SCRIPT[NAME], one for each request, and then the answer. A step is a list of
// texts and calls, or 400 for an error. "task-think" takes 5 s.
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const [port, script] = [Number(process.argv[2]), { fail: [400], ...JSON.parse(process.argv[3]) }];
let calls = 0;

function itemOf(part) {
  if (typeof part === 'string')
    return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: part }] };
  const [namespace, name] = part[0].includes('.') ? part[0].split('.') : [undefined, part[0]];
  return { type: 'function_call', call_id: `call_${++calls}`, namespace, name, arguments: JSON.stringify(part[1]) };
}

createServer(async (request, response) => {
  const body = await readText(request);
  if (!request.url.includes('responses')) return response.writeHead(404).end();
  const { input, text } = JSON.parse(body);
  const task = [...JSON.stringify(input.filter(({ type }) => type === 'message')).matchAll(/task-(\w+)/g)].at(-1)?.[1];
  // Codex asks for a thread's name in a format of its own.
  const step = text?.format ? [JSON.stringify({ title: `Name of ${task}` })] : (script[task]?.shift() ?? ['All done.']);
  await sleep(task === 'think' ? 5000 : 300);
  if (step === 400) {
    const error = { type: 'invalid_request_error', message: 'mock failure' };
    return response.writeHead(400, { 'content-type': 'application/json' }).end(JSON.stringify({ error }));
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of [
    { type: 'response.created', response: { id: 'response' } },
    ...step.map((part) => ({ type: 'response.output_item.done', item: itemOf(part) })),
    { type: 'response.completed', response: { id: 'response' } },
  ]) {
    response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
}).listen(port, '127.0.0.1', () => console.log('listening'));
