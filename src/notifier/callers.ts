// An agent must not approve itself.
import { platform } from '../platform/platform.ts';
import { isLive, type Session } from '../sessions/session.ts';

/** Where Windows blocks the addon, nobody can be told from an agent, so nobody may answer. */
export const canTraceCallers = (): boolean => platform.windows?.addonLoaded() ?? true;

/** False for an agent, its daemon and whatever descends from them, and for a process that cannot be traced. */
export function isUsersOwn(pid: number | undefined, sessions: readonly Session[]): boolean {
  if (pid === undefined) return false;
  const whole = [pid, ...platform.ancestorsOf(pid)];
  // The notifier may have been started by a hook that still waits, but what it starts is not the agent's.
  const line = whole.includes(process.pid) ? whole.slice(0, whole.indexOf(process.pid)) : whole;
  const agents = sessions.filter(isLive).flatMap(({ origin }) => [origin.pid, origin.daemon]);
  return platform.isAlive(pid) && !line.some((one) => agents.includes(one));
}
