// Keeps one switch in another program's TOML file. Its lines carry a mark, by which they are found after any later edit.
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'smol-toml';
import { linkTarget, remove, removeEmptyFolders, requireWritable } from '../../settings-files/disk.ts';
import { valueAt } from '../../settings-files/parse.ts';
import { readSettingsText, writeSettingsText } from '../../settings-files/settings-file.ts';
import { attempt } from '../../system/errors.ts';
import type { Journal } from './journal.ts';
import { nothingToDo, orForgetting, orRecording, ownFolders, unifiedDiff, union } from './plans.ts';
import type { TomlRecord } from './records.ts';
import type { Plan, Step } from './step.ts';

const MARK = ' # added by toastbell';

/** Sets `key` to false in `table`, unless the user has set it. Both are bare words. */
export function tomlStep(owner: string, target: string, table: string, key: string): Step {
  const blank: TomlRecord = { kind: 'toml', owner, target, made: [], table, key };
  const planNow = (journal: Journal, repair: boolean): Plan => {
    const [stored, text] = [journal.find('toml', target), readSettingsText(target)];
    const leave = (note: string): Plan => ({ ...nothingToDo, notes: [`${table}.${key} ${note}`] });
    const record = { ...blank, made: union(stored?.made, ownFolders(target, journal)) };
    const current = valueAt(parsed(text), [table, key]);
    if (current === false) {
      const isRecorded = stored !== undefined || withoutSwitch(text, blank) === text;
      return { ...nothingToDo, changes: orRecording([], isRecorded), apply: () => isRecorded || journal.put(record) };
    }
    if (current !== undefined) return leave(`stays ${JSON.stringify(current)}, as you set it`);
    if (stored && text !== undefined && !repair)
      return leave('was removed after toastbell set it; "toastbell doctor --fix" puts it back');
    const edited = withSwitch(text, blank);
    if (edited === undefined) return leave('was not set, as the file is not TOML that toastbell can add to');
    requireWritable(target);
    return {
      changes: [`set ${table}.${key} to false`],
      notes: [],
      diff: () => unifiedDiff(target, text, edited),
      apply() {
        journal.put(record);
        writeSettingsText(target, edited);
      },
    };
  };
  return {
    owner,
    target,
    // The owner may save the file between the plan and its use.
    plan: (journal, { repair }) => ({ ...planNow(journal, repair), apply: () => planNow(journal, repair).apply() }),
    undo(journal) {
      const stored = journal.find('toml', target);
      const isMarked = attempt(() => readSettingsText(target))?.includes(MARK);
      return stored || isMarked ? planTomlUndo(stored ?? blank, journal) : nothingToDo;
    },
  };
}

export function planTomlUndo(record: TomlRecord, journal: Journal): Plan {
  const { target, table, key, made } = record;
  const text = readSettingsText(target);
  const restored = withoutSwitch(text, record);
  if (restored !== text) requireWritable(target);
  return {
    changes: orForgetting(restored === text ? [] : [`remove ${table}.${key}`]),
    notes: [],
    diff: () => unifiedDiff(target, text, restored),
    apply() {
      const latest = readSettingsText(target);
      const left = withoutSwitch(latest, record);
      if (left === undefined && latest !== undefined) remove(linkTarget(target));
      else if (left !== undefined && left !== latest) writeSettingsText(target, left);
      removeEmptyFolders(made);
      journal.drop(record);
    },
  };
}

const parsed = (text = ''): Record<string, unknown> | undefined =>
  attempt(() => structuredClone(parse(text.replace(/^\uFEFF/, ''))));

const newFile = ({ table, key }: TomlRecord): string => `[${table}]${MARK}\n${key} = false${MARK}\n`;

/** Each line goes in with the line break before it, so the file's own last line stays as it is. */
function withSwitch(text: string | undefined, record: TomlRecord): string | undefined {
  if (text === undefined) return newFile(record);
  const { table, key } = record;
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const line = `${eol}${key} = false${MARK}`;
  const before = parsed(text);
  const wanted = { ...before, [table]: { ...(before?.[table] as object), [key]: false } };
  return [
    text.replace(new RegExp(`^\\s*\\[\\s*["']?${table}["']?\\s*\\].*`, 'm'), `$&${line}`),
    text.replace(/(\r?\n)?$/, `${eol}${eol}[${table}]${MARK}${line}$&`),
    text.replace(new RegExp(`^\\s*${table}\\..*`, 'm'), `$&${eol}${table}.${key} = false${MARK}`),
  ].find((edited) => before && isDeepStrictEqual(parsed(edited), wanted));
}

/** Undefined stands for no file. */
function withoutSwitch(text: string | undefined, record: TomlRecord): string | undefined {
  if (text === undefined || text === newFile(record)) return undefined;
  const { table, key } = record;
  return (
    text
      .replace(new RegExp(`\\r?\\n(${table}\\.)?${key} = false${MARK}`), '')
      // The table goes only where nobody has put anything else in it.
      .replace(new RegExp(`(\\r?\\n){0,2}\\[${table}\\]${MARK}(?=\\s*(\\[|$))`), '')
      .replace(`[${table}]${MARK}`, `[${table}]`)
  );
}
