import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Agent, Invocation } from '../agents/agent.ts';
import { agents, parseAgents } from '../agents/list.ts';
import { SAMPLE_PREFIX, SILENT_SAMPLE_PREFIX } from '../samples.ts';
import { callOrStart } from '../client/calls.ts';
import type { Report } from '../client/protocol.ts';
import { UsageError, UserError } from '../errors.ts';
import { openJournal } from '../steps/journal.ts';
import { connectedAgents } from '../setup/step-list.ts';

const LONGEST_HOOK_MS = 10_000;

export function agentToTry(typed?: string): Agent {
  if (!typed) return connectedAgents(openJournal())[0] ?? agents[0];
  const [agent, ...others] = parseAgents([typed]);
  if (!agent || others.length)
    throw new UsageError('Name one agent.', '"toastbell doctor" tries all that are connected.');
  return agent;
}

/** Sends a made-up event through an agent's installed hook, and returns what came of it. */
export async function sendSample(agent: Agent, kind: 'approval' | 'done', { isSilent = false } = {}): Promise<Report> {
  const sessionId = `${isSilent ? SILENT_SAMPLE_PREFIX : SAMPLE_PREFIX}${agent.id}-${process.pid}-${Date.now()}`;
  const { event, payload } = agent.sample(kind, sessionId, process.cwd());
  const { code, output } = await runHook(agent.installedHook(event), JSON.stringify(payload));
  const fix = 'Run "toastbell install" to set it up again.';
  if (code !== 0 || output)
    throw new UserError(`The hook ended with code ${code} and printed "${output.trim()}".`, fix);
  const report = await callOrStart('report', sessionId);
  if (report) return report;
  if (process.env.TOASTBELL_DISABLE === '1')
    throw new UserError('TOASTBELL_DISABLE=1 silences the hooks.', 'Unset it.');
  throw new UserError('The hook ran, but its event did not reach the notifier.', fix);
}

async function runHook({ program, args, cwd }: Invocation, input: string): Promise<{ code: unknown; output: string }> {
  const hook = spawn(program, args, { cwd, timeout: LONGEST_HOOK_MS });
  let output = '';
  for (const stream of [hook.stdout, hook.stderr]) stream.on('data', (chunk) => (output += chunk));
  // A hook that has nothing to do does not read its input.
  hook.stdin.on('error', () => undefined).end(input);
  const [code] = await once(hook, 'close');
  return { code, output };
}
