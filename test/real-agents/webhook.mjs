// node webhook.mjs PORT FILE: appends each push to a file. The agents' network has no way out to the rig's push server.
import { appendFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

createServer(async (request, response) => {
  appendFileSync(process.argv[3], `${JSON.stringify(await json(request))}\n`);
  response.writeHead(204).end();
}).listen(Number(process.argv[2]), '127.0.0.1', () => console.log('listening'));
