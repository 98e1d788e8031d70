// Keeps toastbell's hook once in each of an agent's lists. A hook is known by its command, wherever it stands.
// Machines that share a settings file share one hook, which names all their homes.
import { isDeepStrictEqual } from 'node:util';
import { home } from '../../system/home.ts';
import { isObject } from '../../settings-files/parse.ts';
import type { Path } from '../../settings-files/tree.ts';
import { isSameFile } from '../../system/paths.ts';
import { type Draft, nameOf, samePath } from './draft.ts';
import { COMMAND_KEYS, homesIn, isAsWritten } from './hook-homes.ts';
import type { OwnEntry, SettingsRecord } from './records.ts';

export type Hook = Readonly<Record<string, unknown>>;

export interface WantedHooks {
  /** The top-level key that holds a list for each event. */
  readonly key: string;
  /** Empty where toastbell's hooks should leave this file. */
  readonly events: readonly string[];
  /** The lists hold groups of hooks, and not hooks. */
  readonly isGrouped: boolean;
  /** By event, where its hook is for some tools only. */
  readonly matchers?: Readonly<Record<string, string>> | undefined;
  /** Usually one hook, which serves all these homes. */
  hooksFor(event: string, homes: readonly string[]): Hook[];
}

export interface FoundHook {
  readonly hook: Hook;
  readonly place: Path;
  /** The place of its group if it is alone in there, else its own. */
  readonly whole: Path;
  readonly homes: readonly string[];
}

export function hooksIn(list: unknown, path: Path = []): FoundHook[] {
  return (Array.isArray(list) ? list : []).flatMap((item: unknown, index): FoundHook[] => {
    const place = [...path, index];
    if (!isObject(item)) return [];
    if (!Array.isArray(item.hooks)) return [{ hook: item, place, whole: place, homes: homesIn(item) }];
    const members = hooksIn(item.hooks, [...place, 'hooks']);
    return item.hooks.length === 1 ? members.map((member) => ({ ...member, whole: place })) : members;
  });
}

/** The record has the name that this home had when the hook was written. That name may lead nowhere now. */
export const isThisHome = (name: string, record?: SettingsRecord): boolean =>
  name === record?.home || isSameFile(name, home());

export const holdsOurHook = (list: unknown, record?: SettingsRecord): boolean =>
  hooksIn(list).some(({ homes }) => homes.some((name) => isThisHome(name, record)));

/** Adds what is missing and mends what is outdated or doubled. Returns what the journal should then say. */
export function keepHooks(
  draft: Draft,
  record: SettingsRecord,
  wanted: WantedHooks,
): Pick<SettingsRecord, 'entries' | 'home'> {
  const { key, events, isGrouped, matchers, hooksFor } = wanted;
  withdrawHooks(draft, record, wanted, events);
  if (events.length === 0) return { entries: [] };
  // Another spelling of the same home stays, as Codex would ask the user to trust a changed command.
  const written = events.flatMap((event) => hooksIn(draft.valueAt([key, event])).flatMap(({ homes }) => homes));
  const name = written.find((other) => isThisHome(other)) ?? home();

  const entries = events.map((event): OwnEntry => {
    const path = [key, event];
    const matcher = matchers?.[event];
    const itemOf = (hook: Hook): object => (isGrouped ? { ...(matcher && { matcher }), hooks: [hook] } : hook);
    const { found, others, isEdited } = survey(draft, record, path);
    const homes = isEdited ? others : [...others, name].toSorted();
    const hooks = homes.length ? hooksFor(event, homes) : [];
    rewrite(draft, path, found, hooks, record);
    for (const hook of hooks.slice(found.length)) draft.append({ path, item: itemOf(hook) });
    return { path, item: itemOf(hooksFor(event, [name])[0]!) };
  });
  return { entries, home: name };
}

/** Takes this home out of every list but the `kept`. Without `wanted`, a hook that serves other homes too is left. */
export function withdrawHooks(
  draft: Draft,
  record: SettingsRecord,
  wanted?: WantedHooks,
  kept: readonly string[] = [],
): { entries: OwnEntry[] } {
  const isDropped = ([, event]: Path): boolean => !kept.includes(String(event));
  const key = wanted?.key ?? record.entries[0]?.path[0] ?? 'hooks';
  const lists = draft.valueAt([key]);
  const paths = Object.keys(isObject(lists) ? lists : {}).map((event) => [key, event]);
  const held = paths.filter((path) => isDropped(path) && holdsOurHook(draft.valueAt(path), record));
  for (const path of held) {
    const { found, others, isEdited } = survey(draft, record, path);
    const hooks = others.length ? wanted?.hooksFor(path[1]!, others.toSorted()) : [];
    if (hooks) rewrite(draft, path, found, hooks, record);
    if (isEdited) draft.notes.push(`a command of yours in ${nameOf(path)} still calls toastbell's hook`);
  }
  draft.prune([...held, ...record.entries.map(({ path }) => path).filter(isDropped)]);
  return { entries: [] };
}

function survey(draft: Draft, record: SettingsRecord, path: string[]) {
  const all = hooksIn(draft.valueAt(path), path).filter(({ homes }) => homes.length > 0);
  const found = all.filter(({ hook }) => isAsWritten(hook));
  const isOurs = (name: string): boolean => isThisHome(name, record);
  // With no record of who made the lists around toastbell's hook, they go once they are empty.
  if (found.length > 0 && !record.entries.some((entry) => samePath(entry, { path }))) {
    for (const depth of path.keys()) draft.adopt(path.slice(0, depth + 1));
  }
  return {
    found,
    others: [...new Set(found.flatMap(({ homes }) => homes))].filter((name) => !isOurs(name)),
    isEdited: all.some((one) => !found.includes(one) && one.homes.some(isOurs)),
  };
}

/** Gives the hooks that are there the wanted commands, in their places, and removes any that are left over. */
function rewrite(
  draft: Draft,
  path: string[],
  found: readonly FoundHook[],
  hooks: readonly Hook[],
  record: SettingsRecord,
): void {
  const [{ hook: written } = { hook: undefined }] = hooksIn([
    record.entries.find((entry) => samePath(entry, { path }))?.item,
  ]);
  for (const [index, { hook, place, whole }] of [...found.entries()].toReversed()) {
    const wanted = hooks[index];
    if (!wanted) draft.write(whole, undefined, `remove toastbell's entry from ${nameOf(path)}`);
    const differs = (key: string): boolean => wanted !== undefined && !isDeepStrictEqual(hook[key], wanted[key]);
    // A new command brings its options along, except those that the user has changed.
    const options = ['timeout', 'async'].filter((key) => !written || hook[key] === written[key]);
    const outdated = COMMAND_KEYS.some(differs) ? [...COMMAND_KEYS, ...options].filter(differs) : [];
    for (const key of outdated)
      draft.write([...place, key], wanted![key], `update toastbell's entry in ${nameOf(path)}`);
  }
}
