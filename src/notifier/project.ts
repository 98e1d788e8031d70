import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve, win32 } from 'node:path';
import { NAME_SIZE, tidyText } from '../message/tidy.ts';
import type { Place } from '../sessions/event.ts';
import { attempt } from '../system/errors.ts';
import { home } from '../system/home.ts';

/** A repository in the reftable format keeps its true HEAD in binary tables. */
const REFTABLE_HEAD = 'ref: refs/heads/.invalid';

export function placeOf(cwd: string): Place {
  const { root, repository, branch } = (isAbsolute(cwd) && checkoutOf(cwd)) || {};
  // A worktree is named after its repository. The Windows rules know both separators.
  const name = win32.basename(root === cwd ? repository! : cwd) || cwd;
  return { cwd, repository, project: tidyText(name, NAME_SIZE), branch: branch && tidyText(branch, NAME_SIZE) };
}

const read = (file: string): string | undefined => attempt(() => readFileSync(file, 'utf8').trim());

/** Read from git's files, as starting git would take longer than all the rest. */
function checkoutOf(root: string): { root: string; repository: string; branch: string | undefined } | undefined {
  const gitFolder = resolve(root, read(join(root, '.git'))?.replace('gitdir: ', '') ?? '.git');
  const head = read(join(gitFolder, 'HEAD'));
  if (!head) return dirname(root) === root ? undefined : checkoutOf(dirname(root));
  const branch =
    head === REFTABLE_HEAD
      ? attempt(() => branchFromGit(root))
      : (/^ref: refs\/heads\/(.+)/.exec(head)?.[1] ?? head.slice(0, 7));
  const common = read(join(gitFolder, 'commondir'));
  if (!common) return { root, repository: root, branch };
  // It is "shop/.git" or "shop/.bare", or the bare "shop.git".
  const shared = resolve(gitFolder, common);
  return {
    root,
    repository: basename(shared).startsWith('.') ? dirname(shared) : shared.replace(/\.git$/, ''),
    branch,
  };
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
