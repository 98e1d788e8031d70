// A bundle of its own, so that only a notifier with a Codex session parses `ws`.
import { spawn } from 'node:child_process';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { Duplex } from 'node:stream';
import { WebSocket } from 'ws';

export const openSocket = (home: string, needsProxy: boolean): WebSocket =>
  new WebSocket('ws://localhost/', {
    perMessageDeflate: false,
    createConnection: () =>
      needsProxy ? throughProxy(home) : connect(join(home, 'app-server-control', 'app-server-control.sock')),
  });

/** Node cannot open a Unix socket on Windows. Codex's proxy offers the same bytes on its standard streams. */
function throughProxy(home: string): Socket {
  const program = join(home, 'packages', 'app-server-daemon', 'current', 'bin', 'codex.exe');
  const child = spawn(program, ['app-server', 'proxy'], {
    env: { ...process.env, CODEX_HOME: home },
    stdio: ['pipe', 'pipe', 'ignore'],
    windowsHide: true,
  });
  const stream = Duplex.from({ readable: child.stdout, writable: child.stdin });
  child.on('error', (error) => stream.destroy(error));
  return stream.on('close', () => child.kill()) as Socket;
}
