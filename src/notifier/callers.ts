// An agent must not approve itself.
import { platform } from '../platform/platform.ts';
import { isLive, type Session } from '../sessions/session.ts';

/** Where Windows blocks the addon, nobody can be told from an agent, so nobody may answer. */
export const canTraceCallers = (): boolean => platform.windows?.addonLoaded() ?? true;

/** False for an agent, its daemon and whatever descends from them, and for a process that cannot be traced. */
export const isUsersOwn = (pid: number | undefined, sessions: readonly Session[]): boolean =>
  isUsersLineage(lineageOf(pid), sessions);

/** A process and those above it. Empty where it cannot be traced. */
export function lineageOf(pid: number | undefined): number[] {
  if (pid === undefined) return [];
  const whole = [pid, ...platform.ancestorsOf(pid)];
  // The notifier may have been started by a hook that still waits, but what it starts is not the agent's.
  const lineage = whole.includes(process.pid) ? whole.slice(0, whole.indexOf(process.pid) || 1) : whole;
  return platform.isAlive(pid) ? lineage : [];
}

export function isUsersLineage(lineage: readonly number[], sessions: readonly Session[]): boolean {
  const agents = sessions.filter(isLive).flatMap(({ origin }) => [origin.pid, origin.daemon]);
  return lineage.length > 0 && !lineage.some((one) => agents.includes(one));
}
