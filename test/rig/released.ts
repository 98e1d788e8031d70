import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repoFile } from './paths.ts';
import { type Scope, tempFolder } from './scope.ts';

/** The commit of release 0.1.0. */
const RELEASE = 'c767d8d';

export const hasRelease = (): boolean =>
  spawnSync('git', ['cat-file', '-e', RELEASE], { cwd: repoFile() }).status === 0;

/** Builds release 0.1.0 from this repository's history, and returns its command line's script. */
export function buildRelease(scope: Scope): string {
  const folder = tempFolder(scope);
  const archive = execFileSync('git', ['archive', RELEASE], { cwd: repoFile(), maxBuffer: Infinity });
  execFileSync('tar', ['-x'], { cwd: folder, input: archive });
  symlinkSync(repoFile('node_modules'), join(folder, 'node_modules'));
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], { cwd: folder });
  // npm would otherwise build it again when it installs this folder.
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  delete manifest.scripts.prepare;
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
  return join(folder, 'dist', 'cli.cjs');
}
