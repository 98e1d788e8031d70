import { resolve } from 'node:path';
import { isSameFile } from '../system/paths.ts';
import type { Agent } from './agent.ts';

/** One folder of an agent's settings. A user may keep several, and choose between them with a variable. */
export interface Profile {
  readonly agent: Agent;
  readonly folder: string;
}

/** The one that the agent would use if it were started from here. */
export const currentProfile = (agent: Agent): Profile => ({ agent, folder: resolve(agent.profileFolder()) });

export const isSameProfile = (one: Profile, other: Profile): boolean =>
  one.agent === other.agent && isSameFile(one.folder, other.folder);

/** Runs synchronous code with the agent's variable as it is for someone who uses that profile. */
export function inProfile<T>(profile: Profile, action: (agent: Agent) => T): T {
  const { agent, folder } = profile;
  const isCurrent = (): boolean => isSameProfile(profile, currentProfile(agent));
  if (isCurrent()) return action(agent);
  const before = process.env[agent.profileVariable];
  try {
    delete process.env[agent.profileVariable];
    if (!isCurrent()) process.env[agent.profileVariable] = folder;
    return action(agent);
  } finally {
    if (before === undefined) delete process.env[agent.profileVariable];
    else process.env[agent.profileVariable] = before;
  }
}
