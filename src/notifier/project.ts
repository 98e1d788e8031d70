import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve, win32 } from 'node:path';
import { attempt } from '../system/errors.ts';
import { home } from '../system/home.ts';
import { NAME_SIZE, tidyText } from '../message/tidy.ts';

/** A repository in the reftable format keeps its true HEAD in binary tables. */
const REFTABLE_HEAD = 'ref: refs/heads/.invalid';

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
  if (head === REFTABLE_HEAD) return attempt(() => branchFromGit(folder));
  if (head) return /^ref: refs\/heads\/(.+)/.exec(head)?.[1] ?? head.slice(0, 7);
  return dirname(folder) === folder ? undefined : branchOf(dirname(folder));
}

/** Started from toastbell's home, as Windows would prefer a git.exe in the project. */
const branchFromGit = (folder: string): string =>
  execFileSync('git', ['-C', folder, 'branch', '--show-current'], {
    cwd: home(),
    encoding: 'utf8',
    stdio: 'pipe',
    timeout: 500,
    windowsHide: true,
  }).trim();
