import { readFileSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve, win32 } from 'node:path';
import { attempt } from '../errors.ts';
import { NAME_SIZE, tidyText } from '../message/tidy.ts';

export function projectOf(cwd: string): { project: string; branch: string | undefined } {
  const branch = isAbsolute(cwd) ? branchOf(cwd) : undefined;
  // The Windows rules know both separators.
  return { project: tidyText(win32.basename(cwd) || cwd, NAME_SIZE), branch: branch && tidyText(branch, NAME_SIZE) };
}

const read = (file: string): string | undefined => attempt(() => readFileSync(file, 'utf8').trim());

/** Read from HEAD, as starting git would take longer than all the rest. */
function branchOf(folder: string): string | undefined {
  const worktree = read(join(folder, '.git'))?.replace('gitdir: ', '');
  const head = read(resolve(folder, worktree ?? '.git', 'HEAD'));
  if (head) return /^ref: refs\/heads\/(.+)/.exec(head)?.[1] ?? head.slice(0, 7);
  return dirname(folder) === folder ? undefined : branchOf(dirname(folder));
}
