import { useEffect, useState } from 'preact/hooks';
import type { AgentHealth } from '../agent-health.ts';
import { ask } from './connection.ts';

const CHECK_EVERY_MS = 2000;

export type Healths = Record<string, AgentHealth>;

/** Each agent's set-up, kept up to date while the page is visible, and the way to check it now. */
export function useAgentHealths(): [Healths, () => Promise<Healths>] {
  const [healths, setHealths] = useState<Healths>({});
  async function check(): Promise<Healths> {
    const found = await ask('agentHealth', null).catch(() => ({}));
    setHealths(found);
    return found;
  }
  useEffect(() => {
    void check();
    const timer = setInterval(() => document.hidden || check(), CHECK_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  return [healths, check];
}
