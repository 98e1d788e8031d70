// The node.exe that the MSI ships: the OpenJS Foundation's own signed build, as conda-forge packages it.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, UserError } from '../src/system/errors.ts';
import { rigFile } from '../test/rig/paths.ts';

const VERSION = '22.22.2';
const SHA256 = 'ae1a50511be58e987483fdbc12125407443926d2d394669ade2352776e920dd3';

export interface NodeFiles {
  readonly program: string;
  readonly licence: string;
}

export const sha256 = (file: string): string => createHash('sha256').update(readFileSync(file)).digest('hex');

export function pinnedNode(): NodeFiles {
  const own = rigFile('msi-node');
  const found = nodeIn(rigFile('windows')) ?? nodeIn(own) ?? nodeIn(download(own));
  if (found) return found;
  throw new UserError(
    `${own} does not hold the pinned node.exe ${VERSION} with its licence.`,
    'After a change of VERSION in installer/node.ts, set SHA256 from the SHASUMS256.txt of that Node release.',
  );
}

function download(prefix: string): string {
  rmSync(prefix, { recursive: true, force: true });
  const source = ['--channel', 'conda-forge', '--platform', 'win-64', '--no-deps', `nodejs=${VERSION}`];
  execFileSync('micromamba', ['create', '--quiet', '--yes', '--prefix', prefix, ...source], { stdio: 'inherit' });
  return prefix;
}

function nodeIn(prefix: string): NodeFiles | undefined {
  const [program, licence] = [join(prefix, 'node.exe'), attempt(() => licenceOf(prefix))];
  return licence && existsSync(licence) && attempt(() => sha256(program)) === SHA256 ? { program, licence } : undefined;
}

/** The licence stays in micromamba's package cache. */
function licenceOf(prefix: string): string {
  const record = readdirSync(join(prefix, 'conda-meta')).find((name) => name.startsWith(`nodejs-${VERSION}-`))!;
  const { extracted_package_dir: folder } = JSON.parse(readFileSync(join(prefix, 'conda-meta', record), 'utf8'));
  return join(folder, 'info', 'licenses', 'LICENSE');
}
