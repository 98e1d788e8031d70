import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { dirname, join } from 'node:path';
import { repoFile } from './paths.ts';
import type { Sandbox } from './sandbox.ts';
import { defer } from './scope.ts';
import type { Terminal, Windows } from './windows.ts';

/**
 * Makes a sandbox a WSL distribution of a Wine prefix. Its Windows programs are scripts that have `tab` start the real
 * ones, as wsl.exe does, and pass on their streams.
 */
export async function joinAsWsl(sandbox: Sandbox, windows: Windows, tab: Terminal) {
  const socket = join(sandbox.root, 'interop');
  const clients = new Set<Socket>();
  const server = createServer((client) => {
    clients.add(client.on('error', () => {}));
    client.once('data', (request) => {
      const { program, args, folder } = JSON.parse(String(request));
      const code = join(folder, 'code');
      const timer = setInterval(() => {
        const text = existsSync(code) && readFileSync(code, 'utf8');
        if (!text) return;
        clearInterval(timer);
        client.write(text);
      }, 10);
      client.once('close', () => (clearInterval(timer), existsSync(folder) && writeFileSync(join(folder, 'end'), '')));
      void tab.startOnFiles(program, args, folder);
    });
  });
  const mend = () => once(server.listen(socket), 'listening');
  const cut = (): void => (server.close(), clients.forEach((client) => client.destroy()));
  await mend();
  defer(sandbox.scope, cut);

  function script(file: string, body: string): void {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `#!${process.execPath}\nconst args = process.argv.slice(2);\n${body}`, { mode: 0o755 });
  }
  const starter = (program: string): string =>
    `require(${JSON.stringify(repoFile('test/rig/guest/interop.cjs'))})
      .runOnWindows(${JSON.stringify(socket)}, ${JSON.stringify(program)}, args);`;

  const installedNode = `${windows.toastbellHome}\\bin\\node.exe`;
  const standIn = join(sandbox.root, 'mnt', 'bin', 'node.exe');
  script(standIn, starter(installedNode));
  symlinkSync(windows.toHost(`${windows.toastbellHome}\\config.jsonc`), join(sandbox.root, 'mnt', 'config.jsonc'));
  script(join(sandbox.bin, 'node.exe'), starter(windows.nodeExe));
  // Wine's cmd.exe ignores /u and answers in a code page, so node.exe lists the variables.
  const listing = [
    '-e',
    "process.stdout.write(Object.entries(process.env).map((pair) => pair.join('=')).join('\\r\\n'), 'utf16le')",
  ];
  script(join(sandbox.bin, 'cmd.exe'), `args.splice(0, 9, ...${JSON.stringify(listing)});${starter(windows.nodeExe)}`);
  script(
    join(sandbox.bin, 'wslpath'),
    `const host = ${JSON.stringify(windows.toHost('C:\\'))} + '/' + args[1].slice(3).replaceAll('\\\\', '/');
    const isNode = args[1] === ${JSON.stringify(installedNode)} && require('fs').existsSync(host);
    console.log(args[0] === '-w' ? 'Z:' + args[1].replaceAll('/', '\\\\') : isNode ? ${JSON.stringify(standIn)} : host);`,
  );
  sandbox.env.WSL_DISTRO_NAME = 'Debian';
  /** `cut` ends every Windows program that WSL has started, and starts no other until `mend`. */
  return { cut, mend };
}
