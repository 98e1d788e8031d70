import type { Dialect } from '../../settings-files/dialect.ts';
import { valueAt } from '../../settings-files/parse.ts';
import { type FoundHook, type Hook, hooksIn, isThisHome, type WantedHooks } from '../../setup/engine/hooks.ts';
import { readSettings } from '../../settings-files/settings-file.ts';
import { settingsStep, type SettingsStepOptions } from '../../setup/engine/settings-step.ts';
import type { Agent, Choices, Invocation } from '../agent.ts';
import { type HookCall, inUsualShell, missingHook } from '../hook-command.ts';
import { text } from '../payload.ts';

export interface HookList extends Pick<SettingsStepOptions, 'values' | 'blank'> {
  readonly owner: string;
  readonly dialect: Dialect;
  readonly events: Agent['events'];
  /** The key that holds the lists, where it is not "hooks". */
  readonly key?: string;
  /** Each list holds hooks, and not groups of them. */
  readonly isFlat?: boolean;
  readonly matchers?: WantedHooks['matchers'];
  file(): string;
  hooks(call: HookCall): Hook[];
  /** How the agent starts a hook, where that is not by handing its command to the usual shell. */
  invocation?(hook: Hook): Invocation;
}

export const wantedHooks = (list: HookList, { config }: Choices): WantedHooks => ({
  key: list.key ?? 'hooks',
  events: Object.keys(list.events),
  isGrouped: !list.isFlat,
  matchers: list.matchers,
  hooksFor: (event, homes) => list.hooks({ agent: list.owner, event, form: config['install.hook'], homes }),
});

export function findHook({ file, dialect, key = 'hooks' }: HookList, event: string): FoundHook | undefined {
  const hooks = hooksIn(valueAt(readSettings(file(), dialect), [key, event]));
  return hooks.find(({ homes }) => homes.some((name) => isThisHome(name)));
}

/** The set-up of an agent that keeps a list of hooks for each event. */
export const hookSetup = (list: HookList): Pick<Agent, 'events' | 'steps' | 'installedHook'> => ({
  events: list.events,
  steps(choices) {
    const { owner, dialect, values, blank } = list;
    const hooks = wantedHooks(list, choices);
    return [settingsStep({ owner, file: list.file(), dialect, create: true, values, blank, hooks })];
  },
  installedHook(event) {
    const { hook } = findHook(list, event) ?? {};
    if (!hook) throw missingHook(list.file(), list.owner);
    return list.invocation?.(hook) ?? inUsualShell(text(hook.command));
  },
});
