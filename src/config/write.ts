import { chmodSync, readFileSync } from 'node:fs';
import { UserError } from '../system/errors.ts';
import { replaceFile } from '../system/files.ts';
import { homeFile } from '../system/home.ts';
import { makeHome } from '../system/own-home.ts';
import { removeValue, setValue, sourceAt } from '../settings-files/edit.ts';
import { isObject, valueAt } from '../settings-files/parse.ts';
import { isComment, tokensOf } from '../settings-files/tree.ts';
import { packageFile } from '../system/package.ts';
import { readBytes } from '../settings-files/disk.ts';
import { decode } from '../settings-files/encoding.ts';
import { writeSettingsText } from '../settings-files/settings-file.ts';
import { fromHere, meaningOf } from './meaning.ts';
import { configFile, readConfig, UnusableConfig } from './read.ts';
import { CONFIG_FORMAT, type SettingKey } from './schema.ts';
import { encodingOf, entriesIn, parseStored, plainName, textOf } from './stored.ts';
import { expandHome } from '../system/paths.ts';

const SCHEMA_FILE = 'config.schema.json';
const NEW_FILE = `{\n  "$schema": "./${SCHEMA_FILE}",\n  "version": ${CONFIG_FORMAT}\n}\n`;

/** Undefined removes a setting. */
export type Changes = Partial<Record<SettingKey, unknown>>;

/** Keeps the user's comments and layout. Throws, changing nothing, where the file cannot be read. */
export function saveSettings(changes: Changes): void {
  const bytes = readBytes(configFile());
  const existing = bytes && editableText(bytes);
  const { unusable } = readConfig();
  if (unusable && !existing?.trim()) throw unusable;
  const before = existing?.trim() ? existing : NEW_FILE;
  let text = before;
  for (const [key, value] of Object.entries(changes)) text = withSetting(text, key as SettingKey, value);
  if (text === before) return;
  makeHome();
  replaceFile(homeFile(SCHEMA_FILE), readFileSync(packageFile('dist', SCHEMA_FILE)), { durable: false });
  writeSettingsText(configFile(), text);
  // It may hold push addresses, and TOASTBELL_HOME may be a folder that others can read.
  if (existing === undefined) chmodSync(configFile(), 0o600);
  readConfig(configFile(), { remember: true });
}

/** UTF-16 is saved again as UTF-8, with the byte order mark by which Windows PowerShell knows that. */
const editableText = (bytes: Buffer): string =>
  encodingOf(bytes) === 'utf-8' ? decode(bytes) : `\uFEFF${textOf(bytes)}`;

function storedIn(text: string): Record<string, unknown> {
  try {
    return parseStored(text);
  } catch (error) {
    throw new UnusableConfig(configFile(), error);
  }
}

function withSetting(text: string, key: SettingKey, value: unknown): string {
  const stored = storedIn(text);
  const entries = entriesIn(stored);
  const own = entries.filter((entry) => entry.key === key);
  const last = own.at(-1);
  if (last && Array.isArray(last.value)) {
    const list = value === undefined && hasComments(sourceAt(text, last.path)!) ? [] : value;
    if (Array.isArray(list)) return withList(text, last.path, meaningOf(key, last.value) as unknown[], list);
  }
  if (value === undefined) return own.map(({ path }) => path).reduce(removeValue, text);
  const obstacle = entries.find(
    (entry) => entry.value !== null && plainName(key).startsWith(`${plainName(entry.key)}.`),
  );
  if (last || !obstacle) return setValue(text, last?.path ?? newPath(stored, key), value);
  throw new UserError(
    `${configFile()}: "${obstacle.key}" is not a setting, and it is in the way of ${key}.`,
    'Remove it.',
  );
}

const hasComments = (source: string): boolean => tokensOf(source, 0, source.length).some(isComment);

/** A new setting joins its group, however the file spells that. */
const newPath = (stored: unknown, key: string): string[] =>
  key.split('.').reduce<string[]>((path, name) => {
    const group = valueAt(stored, path);
    const spelt = Object.keys(isObject(group) ? group : {}).findLast((other) => plainName(other) === plainName(name));
    return [...path, spelt ?? name];
  }, []);

/** Removes and appends entries, so that comments and the other entries stay as they were typed. */
function withList(text: string, path: string[], present: unknown[], wanted: unknown[]): string {
  const place = (item: unknown): unknown => (typeof item === 'string' ? expandHome(fromHere(item)) : item);
  const isIn = (list: unknown[], item: unknown): boolean => list.some((other) => place(other) === place(item));
  for (const item of wanted) if (!isIn(present, item)) text = setValue(text, [...path, Infinity], item);
  return present.reduceRight<string>(
    (edited, item, index) => (isIn(wanted, item) ? edited : removeValue(edited, [...path, index])),
    text,
  );
}
