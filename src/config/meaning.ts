// What a value means, however it is spelt. The file, `config set` and the settings page all come through here.
import { resolve } from 'node:path';
import { attempt } from '../system/errors.ts';
import { secondsIn } from './duration.ts';
import { type SettingKey, settings } from './schema.ts';

const SWITCH = new Map([
  ...['true', 'on', 'yes', '1'].map((word) => [word, true] as const),
  ...['false', 'off', 'no', '0'].map((word) => [word, false] as const),
]);

/** The value as the schema spells it. One that means nothing is left for the schema to refuse. */
export function meaningOf(key: SettingKey, value: unknown): unknown {
  const { fallback, schema } = settings[key];
  if (Array.isArray(fallback)) {
    const list = typeof value === 'string' ? splitList(value) : value;
    return Array.isArray(list) ? list.map((item) => (isScalar(item) ? bare(item) : item)) : list;
  }
  if (!isScalar(value)) return value;
  const text = bare(value);
  if (typeof fallback === 'boolean') return SWITCH.get(text.toLowerCase()) ?? value;
  if (key === 'sound.volume') return /^[\d.]+ ?%?$/.test(text) ? Number(text.replace('%', '')) : value;
  if (typeof fallback === 'number') return secondsIn(text, 's') ?? value;
  if (schema.type === 'picklist') return text.toLowerCase();
  if (key === 'install.bellStyle') return text.toLowerCase().replace(/\s*,\s*/g, ',');
  if (key === 'quiet.hours') return text.replace(/[–—~]|to/i, '-').replace(/\s+/g, ' ');
  const keyword = key.startsWith('sound.') ? /^(?:bell|none|chime|soft|system)$|^system:/i : /^https?:/i;
  return text.replace(keyword, (word) => word.toLowerCase());
}

const isScalar = (value: unknown): value is string | number => typeof value === 'string' || typeof value === 'number';

/** Without the spaces around it, or the quotes that "Copy as path" adds. */
const bare = (value: string | number): string =>
  String(value)
    .trim()
    .replace(/^["“]([^"]*)["”]$|^'([^']*[\\/][^']*)'$/, '$1$2');

/** As `config list` prints a list, or with commas. An entry that holds a comma stands in quotes. */
function splitList(typed: string): unknown {
  if (typed.trimStart().startsWith('[')) return attempt(() => JSON.parse(typed)) ?? typed;
  return (typed.match(/\s*["“][^"”]*["”]\s*(?=,|$)|[^,]+/g) ?? []).filter((item) => item.trim());
}

/** The inverse of `splitList`. */
export const joinList = (list: readonly string[], separator = ', '): string =>
  list.map((item) => (/,|^\[/.test(item) ? `"${item}"` : item)).join(separator);

/** The notifier cannot know where "." was typed. */
export const fromHere = (item: string): string => (/^\.\.?(?:[\\/]|$)/.test(item) ? resolve(item) : item);
