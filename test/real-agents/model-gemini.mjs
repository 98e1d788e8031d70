// node model-gemini.mjs PORT SCRIPTS: a scripted model behind the Gemini API.
// The prompt "task-NAME" gets the replies SCRIPTS[NAME], each a list of calls, and then the answer. "task-fail" fails.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const [port, scripts] = [Number(process.argv[2]), JSON.parse(process.argv[3])];
const taskIn = ({ role, parts }) =>
  role === 'user' ? parts.map(({ text = '' }) => /task-(\w+)/.exec(text)?.[1]).findLast(Boolean) : undefined;

createServer(async (request, response) => {
  const { contents = [] } = await json(request);
  const candidates = (parts) =>
    JSON.stringify({ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] });
  // Requests that are not streamed are side jobs.
  if (!request.url.includes('streamGenerateContent')) return response.end(candidates([{ text: '{}' }]));

  const start = contents.findLastIndex(taskIn);
  const task = start < 0 ? undefined : taskIn(contents[start]);
  if (task === 'fail') {
    const error = { code: 400, message: 'mock failure', status: 'INVALID_ARGUMENT' };
    return response.writeHead(400, { 'content-type': 'application/json' }).end(JSON.stringify({ error }));
  }
  if (task === 'think') await sleep(5000);
  const calls = scripts[task]?.[contents.slice(start).filter(({ role }) => role === 'model').length];
  const parts = calls?.map(([name, args]) => ({ functionCall: { name, args } })) ?? [{ text: 'All done.' }];
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`data: ${candidates(parts)}\n\n`);
}).listen(port, '127.0.0.1', () => console.log('listening'));
