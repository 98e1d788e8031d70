// Usage: caller TOKEN [PID]. Reads the board and presses a button, as this process or under the id of another.
import { readAddress } from '../../../src/transport/address.ts';
import { ownIdentity } from '../../../src/transport/identity.ts';
import { post } from '../../../src/transport/post.ts';

async function main(token?: string, pid?: string): Promise<void> {
  const [address, heard] = [readAddress()!, new AbortController()];
  const caller = { ...ownIdentity(), ...(pid && { pid: Number(pid) }), greetingMs: 30_000 };
  let board: unknown;
  const onLine = (line: string): void => ((board = JSON.parse(line)), heard.abort());
  await post(address, '/stream/board', '{"surface":"page"}', { ...caller, onLine, signal: heard.signal });
  const reply = await post(address, '/press', JSON.stringify({ token }), caller);
  console.log(JSON.stringify({ board, outcome: reply.status === 'answered' ? JSON.parse(reply.body) : reply.status }));
}

void main(...process.argv.slice(2));
