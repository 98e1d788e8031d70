import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Sandbox } from './sandbox.ts';
import { defer } from './scope.ts';
import { waitFor } from './wait.ts';

/** Gives a sandbox a real desktop: a display, a private session bus and dunst. The latest is the sandbox's own. */
export async function startDesktop(sandbox: Sandbox, listen = `unix:path=${sandbox.root}/bus`) {
  const { root } = sandbox;
  const env = { ...sandbox.env };
  const run = (program: string, args: string[]) => sandbox.run(program, args, { env });
  function start(program: string, ...args: string[]) {
    const child = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'ignore'] });
    const exited = once(child, 'exit');
    defer(sandbox.scope, () => (child.kill(), exited));
    return child;
  }
  const firstLine = async (child: ChildProcess) => String((await once(child.stdout!, 'data'))[0]).trim();

  env.DISPLAY = `:${await firstLine(start('Xvfb', '-displayfd', '1', '-nolisten', 'tcp', '-noreset', '-screen', '0', '640x360x24'))}`;
  // A bus of our own making, as the usual one would start services on demand.
  const busConfig = join(root, 'bus.conf');
  const policy =
    '<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>';
  writeFileSync(busConfig, `<busconfig><type>session</type><listen>${listen}</listen>${policy}</busconfig>`);
  env.DBUS_SESSION_BUS_ADDRESS = await firstLine(start('dbus-daemon', `--config-file=${busConfig}`, '--print-address'));
  start('dunst');
  Object.assign(sandbox.env, env);

  const dunstctl = async (...args: string[]): Promise<string> => (await run('dunstctl', args)).stdout.trim();
  await waitFor(async () => (await dunstctl('count', 'displayed')) === '0', 'dunst');
  return {
    start,
    env,
    dunstctl,
    displayed: async () => Number(await dunstctl('count', 'displayed')),
    /** Closes all, and gives what the server got, newest first. */
    async history() {
      await dunstctl('close-all');
      return JSON.parse(await dunstctl('history')).data[0].map(
        ({ summary, body }: Record<'summary' | 'body', { data: string }>) => [summary.data, body.data],
      );
    },
    screenshot: (file: string) => run('import', ['-window', 'root', file]),
  };
}
