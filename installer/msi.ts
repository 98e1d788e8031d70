import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { UserError } from '../src/system/errors.ts';
import { pinnedNode } from './node.ts';

const LARGEST_BYTES = 45_000_000;

const ownFile = (name: string): string => join(import.meta.dirname, name);

/** Builds the MSI of a built toastbell package, and returns its path. */
export function buildMsi(packageFolder: string, outFolder: string): string {
  const version = msiVersion(JSON.parse(readFileSync(join(packageFolder, 'package.json'), 'utf8')).version);
  const msi = resolve(outFolder, `toastbell-${version}-x64.msi`);
  const work = mkdtempSync(join(tmpdir(), 'toastbell-msi-'));
  mkdirSync(outFolder, { recursive: true });
  try {
    gatherFiles(packageFolder, join(work, 'files'));
    compile(work, version, msi);
    addToPath(work, msi);
    replaceSameVersion(msi);
  } finally {
    rmSync(work, { recursive: true });
  }
  const { size } = statSync(msi);
  if (size >= LARGEST_BYTES) throw new UserError(`${msi} has ${size} bytes, and must stay under ${LARGEST_BYTES}.`);
  return msi;
}

function msiVersion(version: string): string {
  const parts = /^(\d+)\.(\d+)\.(\d+)$/.exec(version)?.slice(1);
  if (parts?.every((part, index) => Number(part) <= (index < 2 ? 255 : 65_535))) return version;
  throw new UserError(
    `An MSI cannot have the version ${version}.`,
    'Give package.json three numbers, at most 255.255.65535.',
  );
}

function gatherFiles(packageFolder: string, files: string): void {
  const node = pinnedNode();
  const sources = {
    dist: join(packageFolder, 'dist'),
    'LICENSE.txt': join(packageFolder, 'LICENSE'),
    'node.exe': node.program,
    'NODE-LICENSE.txt': node.licence,
    'setup.js': ownFile('setup.js'),
    // Alone in the folder that goes on the PATH, so that our node.exe never stands in for the user's.
    'bin/toastbell.cmd': ownFile('toastbell.cmd'),
  };
  for (const [name, source] of Object.entries(sources)) cpSync(source, join(files, name), { recursive: true });
  rmSync(join(files, 'dist', 'addons', 'arm64'), { recursive: true });
}

function compile(work: string, version: string, msi: string): void {
  const paths = readdirSync(join(work, 'files'), { recursive: true, encoding: 'utf8' }).map((name) => `files/${name}`);
  const input = paths.toSorted().join('\n');
  const group = ['--directory-ref', 'INSTALLDIR', '--component-group', 'Files', '--var', 'var.Files', '--win64'];
  const fragment = execFileSync('wixl-heat', ['--prefix', 'files/', ...group], { cwd: work, input });
  writeFileSync(join(work, 'files.wxs'), fragment);
  const variables = [`Version=${version}`, 'Files=files', 'Win64=yes'].flatMap((variable) => ['--define', variable]);
  const sources = [ownFile('toastbell.wix.xml'), 'files.wxs'];
  execFileSync('wixl', ['--arch', 'x64', ...variables, '--output', msi, ...sources], { cwd: work });
}

/** wixl has no Environment element, so the table and its two actions are added afterwards. */
function addToPath(work: string, msi: string): void {
  const rows = [
    ['Environment', 'Name', 'Value', 'Component_'],
    ['s72', 'l255', 'L255', 's72'],
    ['Environment', 'Environment'],
    // "[~]" stands for the PATH as it is. Without it, ours would replace it.
    ['Path', '=-PATH', '[~];[INSTALLDIR]bin', 'Registration'],
  ];
  writeFileSync(join(work, 'Environment.idt'), rows.map((row) => `${row.join('\t')}\r\n`).join(''));
  const actions = Object.entries({ RemoveEnvironmentStrings: 3300, WriteEnvironmentStrings: 5200 }).flatMap(
    ([action, place]) => ['-q', `INSERT INTO InstallExecuteSequence (Action, Sequence) VALUES ('${action}', ${place})`],
  );
  execFileSync('msibuild', [msi, '-i', 'Environment.idt', ...actions], { cwd: work });
}

/** wixl ignores IncludeMaximum, without which a rebuild of one version would install beside the first. */
function replaceSameVersion(msi: string): void {
  const includeMinimumAndMaximum = 0x300;
  const [code, minimum, maximum] = readTable(msi, 'Upgrade').find((row) => row.includes('OLDERVERSION'))!;
  // Attributes is part of the table's key, so the row cannot be updated.
  const queries = [
    "DELETE FROM Upgrade WHERE ActionProperty = 'OLDERVERSION'",
    `INSERT INTO Upgrade (UpgradeCode, VersionMin, VersionMax, Attributes, ActionProperty)
      VALUES ('${code}', '${minimum}', '${maximum}', ${includeMinimumAndMaximum}, 'OLDERVERSION')`,
  ];
  execFileSync('msibuild', [msi, ...queries.flatMap((query) => ['-q', query])]);
}

/** A table of an MSI, as rows of text. */
export function readTable(msi: string, table: string): string[][] {
  const lines = execFileSync('msiinfo', ['export', msi, table], { encoding: 'utf8' }).split('\r\n');
  return lines.slice(3, -1).map((line) => line.split('\t'));
}
