// An MCP server whose one tool asks the user to fill in a form.
import { createInterface } from 'node:readline';

const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const requestedSchema = {
  type: 'object',
  properties: { region: { type: 'string', enum: ['eu', 'us'] } },
  required: ['region'],
};
let call;

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (method === 'initialize') {
    const serverInfo = { name: 'shop', version: '1' };
    send({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } });
  } else if (method === 'tools/list') {
    send({ id, result: { tools: [{ name: 'form', inputSchema: { type: 'object', properties: {} } }] } });
  } else if (method === 'tools/call') {
    call = id;
    send({ id: 'form', method: 'elicitation/create', params: { message: 'Which region?', requestedSchema } });
  } else if (id === 'form') send({ id: call, result: { content: [{ type: 'text', text: 'ok' }] } });
  else if (id !== undefined) send({ id, result: {} });
}
