import { posix, win32 } from 'node:path';
import type { Request } from '../alert.ts';
import { fields, items, text } from './payload.ts';

/** A path inside the project is shown from there; any other in full, as that matters to the answer. */
export function shortPath(file: string, cwd: string): string {
  const paths = cwd.startsWith('/') ? posix : win32;
  const inside = paths.relative(cwd, paths.resolve(cwd, file));
  return inside && inside.split(paths.sep)[0] !== '..' && !paths.isAbsolute(inside) ? inside : file;
}

export const fileRequest = (action: 'edit' | 'create', file: string, added: number, removed: number): Request => ({
  action,
  text: action === 'create' ? `${file} (+${added})` : `${file} (+${added} −${removed})`,
});

/** The added and removed lines of a diff's hunks. */
export function countChanges(hunks: string): [added: number, removed: number] {
  const count = (mark: string): number => {
    let found = 0;
    for (let at = hunks.indexOf(mark); at >= 0; at = hunks.indexOf(mark, at + 1)) found++;
    return found;
  };
  return [count('\n+'), count('\n-')];
}

export function questionRequest(args: unknown): Request | undefined {
  const questions = items(fields(args).questions).map((entry) => text(fields(entry).question));
  return questions.some(Boolean) ? { action: 'say', text: questions.join(' ') } : undefined;
}
