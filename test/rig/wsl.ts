import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import type { Sandbox } from './sandbox.ts';
import { defer } from './scope.ts';
import type { Terminal, Windows } from './windows.ts';

/**
 * Makes a sandbox a WSL distribution of a Wine prefix. Its Windows programs are scripts that have `tab` start the real
 * ones, as wsl.exe does, and pass on their streams.
 */
export async function joinAsWsl(sandbox: Sandbox, windows: Windows, tab: Terminal): Promise<void> {
  const socket = join(sandbox.root, 'interop');
  const server = createServer({ allowHalfOpen: true }, async (client) => {
    const { program, args, input } = (await json(client.iterator({ destroyOnReturn: false }))) as {
      program: string;
      args: string[];
      input: string;
    };
    client.end(JSON.stringify(await tab.run(program, args, { input })));
  });
  await once(server.listen(socket), 'listening');
  defer(sandbox.scope, () => server.close());

  function script(file: string, body: string): void {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `#!${process.execPath}\nconst args = process.argv.slice(2);\n${body}`, { mode: 0o755 });
  }
  const starter = (program: string, encoding = 'utf8'): string => `
    const input = /relay/.test(args[0]) ? require('fs').readFileSync(0, 'utf8') : '';
    const client = require('net').connect(${JSON.stringify(socket)});
    client.end(JSON.stringify({ program: ${JSON.stringify(program)}, args: args.filter((arg) => arg !== '/u'), input }));
    require('stream/consumers').json(client).then(({ code, stdout, stderr }) => {
      process.stdout.write(stdout, '${encoding}');
      process.stderr.write(stderr);
      process.exitCode = code;
    });`;

  const installedNode = `${windows.toastbellHome}\\bin\\node.exe`;
  const standIn = join(sandbox.root, 'mnt', 'bin', 'node.exe');
  script(standIn, starter(installedNode));
  symlinkSync(windows.toHost(`${windows.toastbellHome}\\config.jsonc`), join(sandbox.root, 'mnt', 'config.jsonc'));
  script(join(sandbox.bin, 'node.exe'), starter(windows.nodeExe));
  // Wine's cmd.exe ignores /u and answers in a code page, so node.exe lists the variables.
  const listing = ['-p', "Object.entries(process.env).map((pair) => pair.join('=')).join('\\r\\n')"];
  script(
    join(sandbox.bin, 'cmd.exe'),
    `args.splice(0, 9, ...${JSON.stringify(listing)});${starter(windows.nodeExe, 'utf16le')}`,
  );
  script(
    join(sandbox.bin, 'wslpath'),
    `const host = ${JSON.stringify(windows.toHost('C:\\'))} + '/' + args[1].slice(3).replaceAll('\\\\', '/');
    const isNode = args[1] === ${JSON.stringify(installedNode)} && require('fs').existsSync(host);
    console.log(args[0] === '-w' ? 'Z:' + args[1].replaceAll('/', '\\\\') : isNode ? ${JSON.stringify(standIn)} : host);`,
  );
  sandbox.env.WSL_DISTRO_NAME = 'Debian';
}
