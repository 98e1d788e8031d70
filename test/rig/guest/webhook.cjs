// A webhook inside a rig's own network. It writes its port to FILE.port, and appends each body to FILE.
const { appendFileSync, writeFileSync } = require('node:fs');
const { text } = require('node:stream/consumers');

const file = process.argv[2];
const server = require('node:http').createServer(async (request, response) => {
  appendFileSync(file, `${await text(request)}\n`);
  response.end();
});
writeFileSync(file, '');
server.listen(0, '127.0.0.1', () => writeFileSync(`${file}.port`, String(server.address().port)));
