import type { Profile } from '../../agents/profiles.ts';
import { attempt } from '../../system/errors.ts';
import type { Check, Finding } from '../../agents/finding.ts';
import { sendSample } from './sample.ts';
import { connectedProfiles } from '../connections.ts';

/** The last word: each installed hook, run through the shell that its agent would use. */
export const hookChecks = (): Check[] =>
  (attempt(connectedProfiles) ?? []).map((profile, index) => () => runHook(profile, index > 0));

async function runHook(profile: Profile, isSilent: boolean): Promise<Finding[]> {
  const { agent } = profile;
  const { outcomes } = await sendSample(profile, 'done', { isSilent });
  const status = outcomes.some((outcome) => outcome.status === 'failed')
    ? 'fault'
    : outcomes.some((outcome) => outcome.status === 'ok')
      ? 'ok'
      : 'warning';
  const told = outcomes.map(({ channel, detail }) => `${channel}: ${detail}`).join('; ');
  const fix =
    status === 'ok'
      ? undefined
      : 'The hook works, but the test alert did not get through. The checks above may say why.';
  const message = `A test alert from ${agent.name}'s hook reached the notifier (${told}).`;
  return [{ id: `${agent.id}.hook-run`, status, message, fix }];
}
