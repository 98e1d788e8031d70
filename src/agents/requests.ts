import { createHash } from 'node:crypto';
import { posix, win32 } from 'node:path';
import type { Detail } from '../message/detail.ts';
import { fields, items, text } from './payload.ts';

/** A path inside the project is shown from there; any other in full, as that matters to the answer. */
export function shortPath(file: string, cwd: string): string {
  const paths = cwd.startsWith('/') ? posix : win32;
  const inside = paths.relative(cwd, paths.resolve(cwd, file));
  return inside && inside.split(paths.sep)[0] !== '..' && !paths.isAbsolute(inside) ? inside : file;
}

export const fileDetail = (
  action: 'edit' | 'create' | 'write',
  file: string,
  added: number,
  removed: number,
): Detail => ({
  action,
  text: action !== 'edit' ? `${file} (+${added})` : `${file} (+${added} −${removed})`,
});

/** The added and removed lines of a diff's hunks. */
export const countChanges = (hunks: string): [added: number, removed: number] => [
  countOf('\n+', hunks),
  countOf('\n-', hunks),
];

/** It makes no list, which for a large file would take more memory than the file. */
function countOf(mark: string, content: string): number {
  let found = 0;
  for (let at = content.indexOf(mark); at >= 0; at = content.indexOf(mark, at + 1)) found++;
  return found;
}

const linesOf = (content: string): string[] => (content ? content.replace(/\n$/, '').split('\n') : []);

export const lineCount = (content: string): number =>
  countOf('\n', content) + (content && !content.endsWith('\n') ? 1 : 0);

/** The lines that one text has and the other lacks, which is what a diff gives unless lines have moved. */
export function countReplacement(before: string, after: string): [added: number, removed: number] {
  const surplus = new Map<string, number>();
  for (const line of linesOf(after)) surplus.set(line, (surplus.get(line) ?? 0) + 1);
  for (const line of linesOf(before)) surplus.set(line, (surplus.get(line) ?? 0) - 1);
  const total = (sign: number): number =>
    [...surplus.values()].reduce((sum, count) => sum + Math.max(0, sign * count), 0);
  return [total(1), total(-1)];
}

const SLOW_ACTIONS = new Set(['run', 'tool', 'fetch', 'sandbox']);

/** A Yes to this request would end its tool at once. */
export const isQuick = ({ action }: Detail): boolean => !SLOW_ACTIONS.has(action);

/** The identity of a request that its agent gives no id. */
export const requestKey = (...parts: unknown[]): string =>
  digest(
    JSON.stringify(parts, (_, value) =>
      typeof value === 'string' && value.length > LONG_TEXT ? digest(value) : value,
    ),
  );

/** A longer text is hashed by itself, as quoting it would take twice as long and another copy of it. */
const LONG_TEXT = 16 * 1024;

const digest = (content: string): string => createHash('sha256').update(content).digest('base64url').slice(0, 16);

export function questionDetail(args: unknown): Detail | undefined {
  const questions = items(fields(args).questions).map((entry) => text(fields(entry).question));
  return questions.some(Boolean) ? { action: 'say', text: questions.join(' ') } : undefined;
}

/** A plan is shown by its heading, or else its first line. */
export const planDetail = (plan: string): Detail => ({
  action: 'plan',
  text: (/^#+ +(.+)/m.exec(plan) ?? /(\S.*)/.exec(plan))?.[1] ?? '',
});
