import type { Origin, TerminalObservation } from '../platform.ts';
import { runProgram } from '../../system/programs.ts';

const PANES = 'pane #{pane_id} #{pane_tty} #{session_id} #{&&:#{pane_active},#{window_active}} #{pane_title}';
// tmux calls a client focused until it hears otherwise, so that counts only where it would hear.
const IS_FOCUSED = '#{&&:#{&&:#{focus-events},#{m:*focus*,#{client_termfeatures}}},#{m:*focused*,#{client_flags}}}';
const CLIENTS = `client #{session_id} #{client_activity} ${IS_FOCUSED} #{client_pid}`;

export interface PaneObservation extends TerminalObservation {
  /** The processes of the clients that show it. */
  readonly clients?: readonly number[];
}

/** $TMUX is the server's socket, its process id and a session's number. */
export const tmuxSocket = ({ env }: Origin): string | undefined => env.TMUX?.replace(/,\d+,\d+$/, '');

/** Asks each server once, however many sessions it has. */
export async function observeTmux(origins: readonly Origin[]): Promise<(origin: Origin) => PaneObservation> {
  const sockets = [...new Set(origins.flatMap((origin) => tmuxSocket(origin) ?? []))];
  const listings = await Promise.all(sockets.map(list));
  return (origin) => observePane(listings[sockets.indexOf(tmuxSocket(origin) ?? '')] ?? '', origin);
}

const list = (socket: string): Promise<string> =>
  runProgram(
    'tmux',
    ['-u', '-S', socket, 'list-panes', '-a', '-F', PANES, ';', 'list-clients', '-F', CLIENTS],
    500,
  ).catch(() => '');

/** True where the pane is in no session that a terminal is attached to. False where tmux does not tell. */
export async function isDetached(origin: Origin): Promise<boolean> {
  const socket = tmuxSocket(origin);
  const { rows, panes } = findPane(socket ? await list(socket) : '', origin);
  const sessions = panes.map((pane) => pane[3]);
  return panes.length > 0 && !rows.some(([kind, session]) => kind === 'client' && sessions.includes(session));
}

/** A pane has a row for each session that its window is linked to. */
function findPane(listing: string, { env, tty }: Origin): { rows: string[][]; panes: string[][] } {
  const rows = listing.split('\n').map((line) => line.split(' '));
  // A terminal started from a pane inherits its variables, but not its device.
  const panes = rows.filter(
    ([kind, id, device]) => kind === 'pane' && id === env.TMUX_PANE && device === (tty ?? device),
  );
  return { rows, panes };
}

export function observePane(listing: string, origin: Origin): PaneObservation {
  const { rows, panes } = findPane(listing, origin);
  if (panes.length === 0) return {};
  const showing = panes.filter((pane) => pane[4] === '1').map((pane) => pane[3]);
  const clients = rows.filter(([kind, session]) => kind === 'client' && showing.includes(session));
  return {
    title: panes[0]!.slice(5).join(' ').trim(),
    clients: clients.map((client) => Number(client[4])),
    isSelected: clients.length > 0,
    isInFront: clients.some((client) => client[3] === '1'),
    inputAt: clients.length ? Math.max(...clients.map((client) => Number(client[2]) * 1000)) : undefined,
  };
}
