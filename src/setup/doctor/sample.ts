import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { Invocation } from '../../agents/agent.ts';
import { defaultAgent, parseAgents } from '../../agents/list.ts';
import { currentProfile, inProfile, isSameProfile, type Profile } from '../../agents/profiles.ts';
import { asTest } from '../../agents/samples.ts';
import { callOrStart } from '../../transport/calls.ts';
import type { Report } from '../../transport/protocol.ts';
import { UsageError, UserError } from '../../system/errors.ts';
import { connectedProfiles } from '../connections.ts';

const LONGEST_HOOK_MS = 10_000;

export function profileToTry(typed?: string): Profile {
  const connected = connectedProfiles();
  const [agent, ...others] = typed ? parseAgents([typed]) : [connected[0]?.agent ?? defaultAgent];
  if (!agent || others.length)
    throw new UsageError('Name one agent.', 'To test every connected agent, run "toastbell doctor".');
  const [here, own] = [currentProfile(agent), connected.filter((profile) => profile.agent === agent)];
  return own.find((profile) => isSameProfile(profile, here)) ?? own[0] ?? here;
}

/** Sends a made-up event through an agent's installed hook, and returns what came of it. */
export async function sendSample(
  profile: Profile,
  kind: 'approval' | 'done',
  { isSilent = false } = {},
): Promise<Report> {
  const { agent } = profile;
  const sessionId = randomUUID();
  const { event, payload } = agent.sample(kind, sessionId, process.cwd());
  const { code, output } = await runHook(
    inProfile(profile, () => agent.installedHook(event)),
    JSON.stringify(asTest(payload, isSilent)),
  );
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
