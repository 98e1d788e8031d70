import { uptime } from 'node:os';

/** Milliseconds that start near the time of day and never go back, whatever is done to the system's clock. */
export function startClock(notBefore = 0): () => number {
  const [start, running, booted] = [Math.max(Date.now(), notBefore), performance.now(), uptime()];
  // Only the uptime counts a sleep on every system, but it is coarse.
  return () => start + Math.round(Math.max(performance.now() - running, (uptime() - booted - 1) * 1000));
}
