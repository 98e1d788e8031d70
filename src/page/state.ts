// All that the page shows without being asked.
import { agents, defaultAgent } from '../agents/list.ts';
import type { Detail } from '../message/detail.ts';
import { SAMPLE } from '../agents/samples.ts';
import { languageOf, phrasesOf } from '../config/language.ts';
import { loadConfig } from '../config/read.ts';
import { hasPushDestination } from '../config/schema.ts';
import { attempt } from '../system/errors.ts';
import { type Words, wordsFor } from '../message/wording.ts';
import { once } from '../system/once.ts';
import { version } from '../system/package.ts';
import { snoozedUntil } from '../notifier/snooze.ts';
import { agentsOf, connectedProfiles } from '../setup/connections.ts';
import { readValue } from '../platform/windows/registry.ts';
import { type Board, currentBoard } from './board.ts';
import { type Form, readForm } from './fields.ts';
import { platform } from '../platform/platform.ts';

export interface State extends Form, Board {
  readonly version: string;
  readonly language: 'en' | 'ko';
  readonly accent: string | undefined;
  readonly withDetails: boolean;
  /** A time, or 0. */
  readonly snoozedUntil: number;
  readonly agents: readonly { id: string; name: string; isOn: boolean }[];
  readonly canPush: boolean;
  readonly previews: Readonly<Record<keyof typeof SAMPLE, Words>>;
}

// Too slow to look up every second.
const accent = once(() => {
  const abgr = platform.windows && readValue('HKCU\\Software\\Microsoft\\Windows\\DWM', 'AccentColor');
  return typeof abgr === 'number' ? `rgb(${abgr & 255} ${(abgr >> 8) & 255} ${(abgr >> 16) & 255})` : undefined;
});

export function readState(): State {
  const config = loadConfig();
  const connected = agentsOf(attempt(connectedProfiles) ?? []);
  const preview = (kind: keyof typeof SAMPLE, action: Detail['action'], turnMs?: number): Words => {
    const details = config['privacy.details'] ? [{ action, text: SAMPLE[kind] }] : [];
    const agent = (connected[0] ?? defaultAgent).name;
    return wordsFor({ kind, project: 'shop', agent, details, turnMs }, phrasesOf(config));
  };
  return {
    version,
    language: languageOf(config),
    accent: accent(),
    ...currentBoard(),
    withDetails: config['privacy.details'],
    snoozedUntil: snoozedUntil(),
    agents: agents.map((agent) => ({
      id: agent.id,
      name: agent.name,
      isOn: connected.includes(agent),
    })),
    ...readForm(),
    canPush: hasPushDestination(config),
    previews: { approval: preview('approval', 'run'), done: preview('done', 'answer', 125_000) },
  };
}
