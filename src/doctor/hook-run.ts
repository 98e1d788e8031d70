import type { Agent } from '../agents/agent.ts';
import { attempt } from '../errors.ts';
import type { Check, Finding } from '../finding.ts';
import { sendSample } from './sample.ts';
import { connectedAgents } from '../setup/step-list.ts';
import { openJournal } from '../steps/journal.ts';

/** The last word: each installed hook, run through the shell that its agent would use. */
export const hookChecks = (): Check[] =>
  (attempt(() => connectedAgents(openJournal())) ?? []).map((agent, index) => () => runHook(agent, index > 0));

async function runHook(agent: Agent, isSilent: boolean): Promise<Finding[]> {
  const { outcomes } = await sendSample(agent, 'done', { isSilent });
  const status = outcomes.some((outcome) => outcome.status === 'failed')
    ? 'fault'
    : outcomes.some((outcome) => outcome.status === 'ok')
      ? 'ok'
      : 'warning';
  const told = outcomes.map(({ channel, detail }) => `${channel}: ${detail}`).join('; ');
  const fix = status === 'ok' ? undefined : 'The hook works, but its channels do not: see the checks above.';
  return [{ id: `${agent.id}.hook-run`, status, message: `${agent.name}'s hook reached the notifier (${told}).`, fix }];
}
