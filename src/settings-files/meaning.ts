import { isDeepStrictEqual } from 'node:util';
import type { Dialect } from './dialect.ts';
import type { Path } from './tree.ts';

const everyFlag = ['audible', 'window', 'taskbar', 'notification'];

const flagsOfWord = new Map<unknown, readonly string[]>([
  ...everyFlag.map((flag): [string, string[]] => [flag, [flag]]),
  ['visual', ['window', 'taskbar']],
  ['all', everyFlag],
  [true, everyFlag],
  ['none', []],
  [false, []],
]);

/** What a `bellStyle` switches on, in Windows Terminal's order, or undefined for one that it cannot load. */
export function bellFlags(style: unknown): string[] | undefined {
  const words = [style].flat();
  if (!words.every((word) => flagsOfWord.has(word)) || (words.includes('none') && words.length > 1)) return undefined;
  return everyFlag.filter((flag) => words.some((word) => flagsOfWord.get(word)?.includes(flag)));
}

/** Whether the owner takes two values for the same. Windows Terminal respells some whenever it saves. */
export function sameMeaning(dialect: Dialect, path: Path, one: unknown, other: unknown): boolean {
  const meaning = (value: unknown): unknown => {
    if (dialect !== 'terminal' || value === undefined) return value;
    if (path.at(-1) === 'bellStyle') return bellFlags(value) ?? value;
    return path.at(-1) === 'bellSound' ? [value ?? []].flat() : value;
  };
  return isDeepStrictEqual(meaning(one), meaning(other));
}
