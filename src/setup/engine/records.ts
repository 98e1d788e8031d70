import * as v from 'valibot';

const strings = v.array(v.string());

const common = {
  owner: v.string(),
  target: v.string(),
  /** Folders or registry keys that were not there before toastbell. They go once they are empty. */
  made: strings,
};

/** `before` is the text that the value replaced, and is absent where there was none. */
const ownValue = v.object({ path: strings, value: v.unknown(), before: v.optional(v.string()) });

const ownEntry = v.object({ path: strings, item: v.unknown() });

/** An object or array that toastbell added, was the first to fill (`before`), or put around an array (`wraps`). */
const ownContainer = v.object({ path: strings, before: v.optional(v.string()), wraps: v.optional(v.string()) });

const settingsRecord = v.object({
  ...common,
  kind: v.literal('settings'),
  dialect: v.picklist(['terminal', 'comments', 'strict', 'lenient']),
  values: v.array(ownValue),
  /** Values of a write that may not have happened. Each is toastbell's if the file holds it. */
  pending: v.array(ownValue),
  entries: v.array(ownEntry),
  /** toastbell's home, as the hooks in this file name it. */
  home: v.optional(v.string()),
  containers: v.array(ownContainer),
  /** The name in backups/ of the file as it was before the first edit. */
  backup: v.optional(v.string()),
  /** The file that toastbell created: the target, or where its link led. */
  created: v.optional(v.string()),
  /** Fingerprints of the contents that differ from the original by toastbell's edits alone. */
  untouched: strings,
});

const filesRecord = v.object({
  ...common,
  kind: v.literal('files'),
  files: strings,
  /** Part of format 1, and no longer read: a folder goes only once it is empty. */
  wholeFolder: v.optional(v.boolean(), false),
  /** For a file that the user may add to: the fingerprint of a content that has nothing of theirs. */
  unedited: v.optional(v.string()),
});

/** Values by name, by subkey. */
const registryTree = v.record(v.string(), v.record(v.string(), v.union([v.string(), v.number()])));

const registryRecord = v.object({
  ...common,
  kind: v.literal('registry'),
  written: registryTree,
  /** What the key held, where it was someone else's. */
  before: registryTree,
});

/** One switch in a TOML file. */
const tomlRecord = v.object({ ...common, kind: v.literal('toml'), table: v.string(), key: v.string() });

export const journalRecord = v.variant('kind', [settingsRecord, filesRecord, registryRecord, tomlRecord]);

export type JournalRecord = v.InferOutput<typeof journalRecord>;
export type SettingsRecord = v.InferOutput<typeof settingsRecord>;
export type FilesRecord = v.InferOutput<typeof filesRecord>;
export type RegistryRecord = v.InferOutput<typeof registryRecord>;
export type TomlRecord = v.InferOutput<typeof tomlRecord>;
export type RegistryTree = v.InferOutput<typeof registryTree>;
export type OwnValue = v.InferOutput<typeof ownValue>;
export type OwnEntry = v.InferOutput<typeof ownEntry>;
export type OwnContainer = v.InferOutput<typeof ownContainer>;
