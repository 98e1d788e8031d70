import type { Origin, TerminalObservation } from '../platform.ts';
import { observeTmux, type PaneObservation } from '../tmux/observe.ts';
import { observeWindows } from '../x11/observe.ts';

/** Adds what tmux and X show to what is known of each process. */
export async function observeTerminals(
  origins: readonly Origin[],
  observeProcess: (origin: Origin) => TerminalObservation,
): Promise<(origin: Origin) => TerminalObservation> {
  const observePane = await observeTmux(origins);
  const observeWindow = observeWindows();

  async function throughClients({ clients = [], ...pane }: PaneObservation): Promise<TerminalObservation> {
    const windows = await Promise.all(clients.map(observeWindow));
    return { ...pane, ...windows.find(({ isInFront }) => isInFront) };
  }
  async function observe(origin: Origin): Promise<TerminalObservation> {
    const [agent, pane] = [observeProcess(origin), observePane(origin)];
    if (pane.title !== undefined) return { ...agent, ...(await throughClients(pane)) };
    return agent.isGone || !origin.env.DISPLAY ? agent : { ...agent, ...(await observeWindow(origin.pid)) };
  }
  const observations = await Promise.all(origins.map(observe));
  return (origin) => observations[origins.indexOf(origin)] ?? observeProcess(origin);
}
