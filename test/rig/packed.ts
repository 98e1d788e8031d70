import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { repoFile } from './paths.ts';
import { tempFolder } from './scope.ts';

let installed: string | undefined;

/** The folder of the built checkout as a user gets it: packed, then installed by npm. Shared, so leave it unchanged. */
export function packed(): string {
  return (installed ??= packAndInstall(tempFolder({ after: (cleanup) => process.once('exit', cleanup) })));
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
