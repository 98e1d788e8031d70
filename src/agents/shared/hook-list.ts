import { isDeepStrictEqual } from 'node:util';
import { loadConfig } from '../../config/read.ts';
import type { Config } from '../../config/schema.ts';
import type { Dialect } from '../../jsonc/dialect.ts';
import { valueAt } from '../../jsonc/parse.ts';
import { readSettings } from '../../steps/settings-file.ts';
import { settingsStep, type WantedValue } from '../../steps/settings-step.ts';
import type { Agent, Invocation } from '../agent.ts';
import { missingHook } from '../hook-command.ts';
import { items } from '../payload.ts';

export interface HookList {
  readonly owner: string;
  readonly dialect: Dialect;
  readonly events: Agent['events'];
  /** Settings to keep beside the hooks. */
  readonly values?: readonly WantedValue[];
  file(): string;
  /** Our hook for an event as the file holds it, and as the agent starts it. */
  hook(event: string, config: Config): { entry: object; invocation: Invocation };
}

/** The set-up of an agent that keeps everyone's hooks in one file, as a list of groups for each event. */
export function hookList({ owner, dialect, events, values, file, hook }: HookList) {
  const group = (event: string, config: Config): object => ({ hooks: [hook(event, config).entry] });

  /** Where our group stands in an event's list, or -1. */
  function indexOf(event: string): number {
    const ours = group(event, loadConfig());
    return items(valueAt(readSettings(file(), dialect), ['hooks', event])).findIndex((item) =>
      isDeepStrictEqual(item, ours),
    );
  }

  const setup: Pick<Agent, 'events' | 'steps' | 'installedHook'> = {
    events,
    steps({ config }) {
      const entries = Object.keys(events).map((event) => ({ path: ['hooks', event], item: group(event, config) }));
      return [settingsStep({ owner, file: file(), dialect, create: true, values, entries })];
    },
    installedHook(event) {
      if (indexOf(event) < 0) throw missingHook(file(), owner);
      return hook(event, loadConfig()).invocation;
    },
  };
  return { setup, indexOf };
}
