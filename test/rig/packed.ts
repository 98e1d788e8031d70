import { execSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { repoFile } from './paths.ts';
import { tempFolder } from './scope.ts';

let runFolder: string | undefined;

/** The folder of the built checkout as a user gets it: packed, then installed by npm. Shared, so leave it unchanged. */
export function packed(): string {
  // Packing takes seconds, so the files of one run share a folder.
  runFolder ??= process.env.TEST_RUN_FOLDER ?? tempFolder({ after: (cleanup) => process.once('exit', cleanup) });
  const installed = join(runFolder, 'toastbell');
  if (existsSync(installed)) return installed;
  const fresh = packAndInstall(mkdtempSync(join(runFolder, 'pack-')));
  try {
    renameSync(fresh, installed);
  } catch (error) {
    // Another file's process may have been first.
    if (!existsSync(installed)) throw error;
  }
  return installed;
}

function packAndInstall(folder: string): string {
  const npm = (command: string, cwd: string): string =>
    execSync(`npm ${command} --ignore-scripts --offline --loglevel=error`, {
      cwd,
      encoding: 'utf8',
      env: { ...process.env, npm_config_cache: join(folder, 'cache') },
    });

  // npm 10 runs `prepare` even under --ignore-scripts, which would rebuild dist/ under the other tests.
  const source = join(folder, 'source');
  const isCopied = (path: string): boolean => !/^(node_modules|\.git|out|test)$/.test(relative(repoFile(), path));
  cpSync(repoFile(), source, { recursive: true, filter: isCopied });
  const manifest = JSON.parse(readFileSync(repoFile('package.json'), 'utf8'));
  delete manifest.scripts.prepare;
  writeFileSync(join(source, 'package.json'), JSON.stringify(manifest, null, 2));
  const tarball = npm('pack', source).trim();

  const user = join(folder, 'user');
  mkdirSync(user);
  npm(`install --prefix . --no-audit ../source/${tarball}`, user);
  return join(user, 'node_modules', 'toastbell');
}
