import { home } from '../../system/home.ts';
import { deleteKey, keyExists, readKey, writeValues } from '../../platform/windows/registry.ts';
import { sameRecord, type Journal } from './journal.ts';
import { nothingToDo, orForgetting, orRecording, union } from './plans.ts';
import type { RegistryRecord, RegistryTree } from './records.ts';
import type { Plan, Step } from './step.ts';

export interface RegistryStepOptions {
  readonly owner: string;
  readonly key: string;
  /** Values by name ('' for the default value), by subkey ('' for the key itself). */
  readonly values: RegistryTree;
}

/** Keeps a registry key that is wholly toastbell's. */
export function registryStep({ owner, key, values }: RegistryStepOptions): Step {
  return {
    owner,
    target: key,
    undo(journal) {
      const isOurs = namesHome(readTree(key));
      const unrecorded: RegistryRecord = {
        kind: 'registry',
        owner,
        target: key,
        made: [],
        written: values,
        before: {},
      };
      const record = journal.find('registry', key) ?? (isOurs ? unrecorded : undefined);
      return record ? planRegistryUndo(record, journal) : nothingToDo;
    },
    plan(journal) {
      const stored = journal.find('registry', key);
      const found = readTree(key);
      const wrong = listed(values).filter(({ subkey, name, value }) => found[subkey]?.[name] !== value);
      const unwanted = listed(stored?.written ?? {}).filter(({ subkey, name }) => values[subkey]?.[name] === undefined);
      const made = union(
        stored?.made,
        keysAbove(key).filter((above) => !keyExists(above) || journal.hasMade(above)),
      );
      const before = stored?.before ?? (wrong.length > 0 && !namesHome(found) ? found : {});
      const record: RegistryRecord = { kind: 'registry', owner, target: key, made, written: values, before };
      const edits = [
        ...wrong.map((value) => `set ${nameOf(value)}`),
        ...unwanted.map((value) => `remove ${nameOf(value)}`),
      ];
      const changes = found[''] ? orRecording(edits, sameRecord(stored, record)) : ['create the key'];
      return {
        changes,
        notes: [],
        diff: () => '',
        apply() {
          if (changes.length === 0) return;
          // While the old record stands, an interrupted run clears the key again.
          if (unwanted.length > 0) reset(key, before);
          journal.put(record);
          writeTree(key, values);
        },
      };
    },
  };
}

export function planRegistryUndo(record: RegistryRecord, journal: Journal): Plan {
  const { target, before, made } = record;
  const removal = keyExists(target) ? ['remove the key'] : [];
  return {
    changes: orForgetting(Object.keys(before).length > 0 ? ['put back what the key held before'] : removal),
    notes: [],
    diff: () => '',
    apply() {
      reset(target, before);
      for (const key of made.toSorted().reverse()) {
        if (isEmpty(key)) deleteKey(key);
      }
      journal.drop(record);
    },
  };
}

interface ListedValue {
  readonly subkey: string;
  readonly name: string;
  readonly value: string | number;
}

const listed = (tree: RegistryTree): ListedValue[] =>
  Object.entries(tree).flatMap(([subkey, values]) =>
    Object.entries(values).map(([name, value]) => ({ subkey, name, value })),
  );

const below = (...keys: string[]): string => keys.filter(Boolean).join('\\');

const nameOf = ({ subkey, name }: ListedValue): string => below(subkey, name || '(Default)');

/** Nearest last, without the hive. */
const keysAbove = (key: string): string[] =>
  key
    .split('\\')
    .map((_, depth, parts) => below(...parts.slice(0, depth)))
    .slice(2);

/** A key with no record that names toastbell's home is left from an earlier set-up. */
const namesHome = (tree: RegistryTree): boolean =>
  listed(tree).some(({ value }) => String(value).toLowerCase().includes(home().toLowerCase()));

function readTree(key: string, subkey = ''): RegistryTree {
  const { values, subkeys = [] } = readKey(below(key, subkey)) ?? {};
  if (!values) return {};
  return Object.assign({ [subkey]: values }, ...subkeys.map((child) => readTree(key, below(subkey, child))));
}

function isEmpty(key: string): boolean {
  const contents = readKey(key);
  return contents !== undefined && contents.subkeys.length + Object.keys(contents.values).length === 0;
}

function writeTree(key: string, tree: RegistryTree): void {
  for (const [subkey, values] of Object.entries(tree)) writeValues(below(key, subkey), values);
}

function reset(key: string, content: RegistryTree): void {
  deleteKey(key);
  writeTree(key, content);
}
