import { useEffect, useState } from 'preact/hooks';
import type { AgentHealth } from '../agent-health.ts';
import { ask } from './connection.ts';
import { useEdits } from './drafts.ts';

export type Healths = Record<string, AgentHealth>;

/** Each agent's set-up, and the way to check it now. It is checked as the view opens, after a save, and on focus. */
export function useAgentHealths(): [Healths, () => Promise<Healths>] {
  const [healths, setHealths] = useState<Healths>({});
  const { lastSaved } = useEdits();
  async function check(): Promise<Healths> {
    const found = await ask('agentHealth', null).catch(() => ({}));
    setHealths(found);
    return found;
  }
  useEffect(() => {
    void check();
    addEventListener('focus', check);
    return () => removeEventListener('focus', check);
  }, [lastSaved]);
  return [healths, check];
}
