import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bundled } from '../rig/bundle.ts';
import { makeWindows, needs } from '../rig/index.ts';

test('a connection is traced to the process that made it', needs('wine'), async (t) => {
  const windows = await makeWindows(t);
  await windows.toastbell(['--version']);
  const { found, wanted } = await windows.node(`${bundled(windows, 'src/platform/windows/sockets.ts', 'product')}
    const { once } = require('events');
    const server = require('net').createServer();
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const { port } = server.address();
    const code = "require('net').connect(" + port + ", '127.0.0.1').resume()";
    const client = require('child_process').spawn(process.execPath, ['-e', code], { windowsHide: true });
    const [socket] = await once(server, 'connection');
    const found = [[socket.remotePort, port], [port, port]]
      .map((ports) => product.connectionOwners(...ports));
    socket.end();
    server.close();
    await once(client, 'exit');
    return { found, wanted: [[client.pid], []] };`);
  assert.deepEqual(found, wanted);
});
