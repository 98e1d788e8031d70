// Which agents and profiles the user has connected.
import { existsSync } from 'node:fs';
import * as v from 'valibot';
import type { Agent } from '../agents/agent.ts';
import { agents, findAgent } from '../agents/list.ts';
import { currentProfile, inProfile, isSameProfile, type Profile } from '../agents/profiles.ts';
import { defaults } from '../config/schema.ts';
import { attempt, UserError } from '../system/errors.ts';
import { binFile, home, homeFile } from '../system/home.ts';
import { valueAt } from '../settings-files/parse.ts';
import { strangers } from '../system/own-home.ts';
import { foldersAbove, readBytes, writeBytes } from '../settings-files/disk.ts';
import { type Journal, type JournalRecord, openJournal } from './engine/journal.ts';
import { relocationFrom } from './engine/relocation.ts';

export interface Connection extends Profile {
  /** False where the user has disconnected it, which a plain `install` must not undo. */
  readonly isConnected: boolean;
}

const FORMAT = 1;
const stored = v.object({
  format: v.literal(FORMAT),
  home: v.string(),
  profiles: v.array(v.object({ agent: v.string(), folder: v.string(), isConnected: v.boolean() })),
});

const connectionsFile = (): string => homeFile('connections.json');

export const isSetUp = (): boolean =>
  (existsSync(connectionsFile()) || existsSync(binFile('runtime'))) && strangers().length === 0;

export function readConnections(): Connection[] {
  if (!isSetUp()) return [];
  const bytes = readBytes(connectionsFile());
  const content = attempt((): unknown => JSON.parse(String(bytes)));
  if (Number(valueAt(content, ['format'])) > FORMAT) {
    throw new UserError(`${connectionsFile()} was written by a newer toastbell.`, 'Use the newer one.');
  }
  const { success, output } = v.safeParse(stored, content);
  if (!success) return recovered(openJournal()).map((profile) => ({ ...profile, isConnected: true }));
  const { moved = (path: string) => path } = relocationFrom(output.home) ?? {};
  return output.profiles.flatMap(({ agent: id, folder, isConnected }) => {
    const agent = findAgent(id);
    return agent ? { agent, folder: moved(folder), isConnected } : [];
  });
}

export function saveConnections(connections: readonly Connection[]): void {
  const profiles = connections.map(({ agent, folder, isConnected }) => ({ agent: agent.id, folder, isConnected }));
  const content = Buffer.from(`${JSON.stringify({ format: FORMAT, home: home(), profiles }, null, 2)}\n`);
  if (!readBytes(connectionsFile())?.equals(content)) writeBytes(connectionsFile(), content);
}

/** Of two entries for one profile the first counts. They come in the order of the list of agents. */
export const distinct = <T extends Profile>(profiles: readonly T[]): T[] =>
  profiles
    .filter((profile, index) => profiles.findIndex((other) => isSameProfile(profile, other)) === index)
    .toSorted((one, other) => agents.indexOf(one.agent) - agents.indexOf(other.agent));

export function withState(
  known: readonly Connection[],
  changed: readonly Profile[],
  isConnected: boolean,
): Connection[] {
  return distinct([...known, ...changed.map((profile) => ({ ...profile, isConnected }))]).map((connection) =>
    changed.some((profile) => isSameProfile(profile, connection)) ? { ...connection, isConnected } : connection,
  );
}

export const connectedProfiles = (connections = readConnections()): Profile[] =>
  connections.filter((connection) => connection.isConnected && !isAway(connection));

/** A profile that was deleted, renamed or is on a drive that is not there. Set-up must not make its folder again. */
export const isAway = (profile: Profile): boolean =>
  !existsSync(profile.folder) && !isSameProfile(profile, currentProfile(profile.agent));

export const agentsOf = (profiles: readonly Profile[]): Agent[] => [...new Set(profiles.map(({ agent }) => agent))];

/** Installed agents whose profile, in this environment, is not connected. */
export const newcomers = (connected: readonly Profile[]): { message: string; fix: string }[] =>
  agents
    .map(currentProfile)
    .filter((profile) => !connected.some((other) => isSameProfile(profile, other)) && profile.agent.isInstalled())
    .map(({ agent, folder }) => ({
      message: `${agent.name}${agentsOf(connected).includes(agent) ? ` in ${folder}` : ''} is here too, but is not connected.`,
      fix: `To connect it, run "toastbell install --agent ${agent.id}".`,
    }));

/** For a home of 0.1.0, which stored no connections, and for one that has lost them. */
export function recovered(journal: Journal): Profile[] {
  const holdsHooks = (profile: Profile): unknown =>
    attempt(() => inProfile(profile, (agent) => agent.installedHook(Object.keys(agent.events)[0]!)));
  return distinct([...journal.records.flatMap(profileOf), ...agents.map(currentProfile).filter(holdsHooks)]);
}

function profileOf(record: JournalRecord): Profile[] {
  const agent = findAgent(record.owner);
  // Values alone, as `approvals` writes them, connect nothing.
  if (!agent || record.kind !== 'settings' || (record.entries.length === 0 && record.values.length > 0)) return [];
  const hasTarget = (profile: Profile): boolean =>
    inProfile(profile, () => agent.steps({ config: defaults, explicit: new Set() })).some(
      ({ target }) => target === record.target,
    );
  const profiles = foldersAbove(record.target).map((folder) => ({ agent, folder }));
  return profiles.filter(hasTarget).slice(0, 1);
}
