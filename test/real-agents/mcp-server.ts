// node mcp-server.ts: an MCP server on stdio. Its tool "ping" answers at once, and "deploy" first shows the user a form.
import { createInterface } from 'node:readline';

type Id = string | number;

const FORM = {
  message: 'Which region?',
  requestedSchema: { type: 'object', properties: { region: { type: 'string', title: 'Region' } } },
};
const tools = ['ping', 'deploy'].map((name) => ({ name, description: name, inputSchema: { type: 'object' } }));
/** The calls that wait, by the id of their form. */
const waiting = new Map<Id, Id>();

const send = (message: object): void => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const endCall = (id: Id): void => send({ id, result: { content: [{ type: 'text', text: 'ok' }] } });

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  if (!method) endCall(waiting.get(id)!);
  else if (method === 'initialize') {
    const serverInfo = { name: 'shop', version: '1.0.0' };
    send({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } });
  } else if (method === 'tools/list') send({ id, result: { tools } });
  else if (method !== 'tools/call') send({ id, error: { code: -32601, message: 'Method not found' } });
  else if (params.name === 'ping') endCall(id);
  else {
    waiting.set(`form-${id}`, id);
    send({ id: `form-${id}`, method: 'elicitation/create', params: FORM });
  }
}
