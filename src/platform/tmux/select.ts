import type { Origin } from '../platform.ts';
import { runProgram } from '../../system/programs.ts';
import { attempt } from '../../system/errors.ts';
import { environmentOf } from '../linux/processes.ts';
import { terminalEnv } from '../variables.ts';
import { tmuxSocket } from './observe.ts';

/** Shows a pane in the client that was used last. Returns where that client runs, or undefined where there is none. */
export async function selectPane(origin: Origin): Promise<Origin | undefined> {
  const tmux = (...args: string[]): Promise<string> => runProgram('tmux', ['-S', tmuxSocket(origin)!, ...args]);
  const pane = ['-t', origin.env.TMUX_PANE!];
  await tmux('select-window', ...pane, ';', 'select-pane', ...pane);

  const clients = await tmux('list-clients', '-F', '#{client_activity} #{client_pid} #{client_name}');
  const [latest] = [...clients.matchAll(/^(\d+) (\d+) (.+)$/gm)].toSorted((a, b) => Number(b[1]) - Number(a[1]));
  if (!latest) return undefined;
  // The pane's own variable may name a window of long ago. A switch gives the session that of the client.
  const variables = await tmux('switch-client', '-c', latest[3]!, ...pane, ';', 'show-environment', ...pane);
  const pid = Number(latest[2]);
  const own = attempt(() => environmentOf(pid));
  if (own) return { pid, env: terminalEnv((name) => own[name]) };
  // macOS does not show another process's variables.
  return { env: { ...origin.env, WINDOWID: /^WINDOWID=(.*)/m.exec(variables)?.[1] ?? '' } };
}
