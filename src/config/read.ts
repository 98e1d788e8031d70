// The settings in force. Nothing here waits for a locked file, as the notifier reads them at each event.
import { dirname, join } from 'node:path';
import { parse } from 'jsonc-parser';
import { attempt, messageOf, UserError } from '../system/errors.ts';
import { readIfPresent } from '../system/files.ts';
import { home } from '../system/home.ts';
import { SettingsSyntaxError } from '../settings-files/parse.ts';
import { writePrivateFile } from '../system/private-file.ts';
import { meaningOf } from './meaning.ts';
import { type Config, defaults, expectation, type SettingKey, settingKeys, settings } from './schema.ts';
import { type Entry, entriesIn, keyNamed, NewerFormatError, parseStored, textOf } from './stored.ts';
import { expandHome } from '../system/paths.ts';

export const configFile = (folder = home()): string => join(folder, 'config.jsonc');

export const LAST_GOOD_FILE = 'config.last-good.json';

/** Why the whole file cannot be used. */
export class UnusableConfig extends UserError {
  readonly line: number | undefined;

  constructor(file: string, cause: unknown) {
    const line = cause instanceof SettingsSyntaxError ? cause.line : undefined;
    const fix = cause instanceof NewerFormatError ? 'Upgrade toastbell' : `Correct ${line ? `line ${line}` : 'that'}`;
    super(
      `Cannot read ${file}: ${messageOf(cause)}.`,
      `${fix}. Until then the last good settings hold, and no request or answer is shown or pushed.`,
    );
    this.line = line;
  }
}

export interface Reading {
  /** In force, with each folder as it was typed. */
  readonly config: Config;
  /** What the file holds. None where it cannot be used. */
  readonly entries: readonly Entry[];
  readonly unusable?: UnusableConfig;
}

interface ReadOptions {
  /** Keeps a copy of a good file, for when it breaks. Without this nothing is written, as a dry run needs. */
  readonly remember?: boolean;
}

const NO_DETAILS = { 'privacy.details': false, 'push.details': false } as const;

/** Never throws. */
export function readConfig(file = configFile(), { remember }: ReadOptions = {}): Reading {
  const copy = join(dirname(file), LAST_GOOD_FILE);
  let text = '';
  try {
    const bytes = readIfPresent(file);
    text = bytes ? textOf(bytes) : '{}';
    // A save that is under way, or failed, must not wipe the settings.
    if (!text.trim() && copyOf(copy) !== '{}') throw new Error('it is empty (for the defaults, delete it)');
    const stored = parseStored(text);
    if (remember) attempt(() => keepCopy(copy, JSON.stringify(stored)));
    const entries = entriesIn(stored);
    return { config: configFrom(entries), entries };
  } catch (error) {
    const lastGood = attempt(() => entriesIn(parseStored(readIfPresent(copy)!.toString())));
    const entries = lastGood ?? (error instanceof NewerFormatError ? [] : salvage(text));
    return {
      config: { ...configFrom(entries), ...NO_DETAILS },
      entries: [],
      unusable: new UnusableConfig(file, error),
    };
  }
}

export function loadConfig(file = configFile(), options?: ReadOptions): Config {
  const { config } = readConfig(file, options);
  return { ...config, 'quiet.projects': config['quiet.projects'].map(expandHome) };
}

const copyOf = (copy: string): string => readIfPresent(copy)?.toString() ?? '{}';

/** Without settings there is no copy, so a missing home is never made. */
function keepCopy(copy: string, json: string): void {
  if (copyOf(copy) !== json) writePrivateFile(copy, json);
}

/** What can be made out of a file that was never seen whole still counts, unless it could silence an alert. */
const salvage = (text: string): Entry[] =>
  entriesIn(attempt(() => parse(text))).filter(({ key }) => keyNamed(key) && !settings[key as SettingKey].silences);

/** A value that cannot be used gives way to its default, but one about privacy turns details off. */
function configFrom(entries: readonly Entry[]): Config {
  const values = new Map(entries.map(({ key, value }) => [key, value]));
  const usable = settingKeys
    .filter((key) => values.has(key))
    .map((key) => [key, meaningOf(key, values.get(key))] as const)
    .filter(([key, value]) => !expectation(key, value));
  for (const [key] of usable) values.delete(key);
  const doubtsPrivacy = [...values.keys()].some((key) => /^privacy|^(?!push\.).*details$/i.test(key));
  return { ...defaults, ...Object.fromEntries(usable), ...(doubtsPrivacy && NO_DETAILS) };
}
