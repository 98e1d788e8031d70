import type { Origin } from '../platform.ts';
import { runProgram } from '../../system/programs.ts';
import { tmuxSocket } from './observe.ts';

/** Shows a pane in the client that was used last. Returns that client's X11 window, or undefined where there is no client. */
export async function selectPane(origin: Origin): Promise<{ WINDOWID: string } | undefined> {
  const tmux = (...args: string[]): Promise<string> => runProgram('tmux', ['-S', tmuxSocket(origin)!, ...args]);
  const pane = ['-t', origin.env.TMUX_PANE!];
  await tmux('select-window', ...pane, ';', 'select-pane', ...pane);

  const clients = await tmux('list-clients', '-F', '#{client_activity} #{client_name}');
  const [latest] = [...clients.matchAll(/^(\d+) (.+)$/gm)].toSorted((a, b) => Number(b[1]) - Number(a[1]));
  if (!latest) return undefined;
  // The pane's own variable may name a window of long ago. A switch gives the session that of the client.
  const variables = await tmux('switch-client', '-c', latest[2]!, ...pane, ';', 'show-environment', ...pane);
  return { WINDOWID: /^WINDOWID=(.*)/m.exec(variables)?.[1] ?? '' };
}
