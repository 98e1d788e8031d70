// The configuration file's bytes, text and entries.
import { isObject, parseSettings } from '../settings-files/parse.ts';
import { CONFIG_FORMAT, type SettingKey, settingKeys } from './schema.ts';

export interface Entry {
  /** As the schema spells it, where it is a setting. */
  readonly key: string;
  /** As the file spells it. */
  readonly path: string[];
  readonly value: unknown;
}

export const plainName = (name: string): string => name.trim().toLowerCase();

const keysByPlainName = new Map(settingKeys.map((key) => [plainName(key), key]));

export const keyNamed = (name: string): SettingKey | undefined => keysByPlainName.get(plainName(name));

/** Windows PowerShell's `>` writes UTF-16, and says so in the first byte. */
export const encodingOf = ([first]: Buffer): string =>
  first === 0xff ? 'utf-16le' : first === 0xfe ? 'utf-16be' : 'utf-8';

export const textOf = (bytes: Buffer): string => new TextDecoder(encodingOf(bytes)).decode(bytes);

export class NewerFormatError extends Error {}

/** Throws, naming the cause, where the text cannot be used at all. */
export function parseStored(text: string): Record<string, unknown> {
  if (text.slice(0, 2).includes('\0')) throw new Error('it is not saved as UTF-8, or as UTF-16 with a byte order mark');
  const stored = parseSettings(text, 'lenient');
  const version = Number(entriesIn(stored).find(({ key }) => plainName(key) === 'version')?.value);
  if (version > CONFIG_FORMAT) {
    throw new NewerFormatError(`it has version ${version}, and this toastbell reads only version ${CONFIG_FORMAT}`);
  }
  return stored;
}

/** Settings are nested, but a key written with dots, as VS Code's are, means the same. Of two, the last counts. */
export const entriesIn = (group: unknown, above: string[] = []): Entry[] =>
  Object.entries(isObject(group) ? group : {}).flatMap(([name, value]) => {
    const path = [...above, name];
    const spelt = path.map((part) => part.trim()).join('.');
    const key = keyNamed(spelt);
    return isObject(value) && !key ? entriesIn(value, path) : { key: key ?? spelt, path, value };
  });
