import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { attempt } from '../../system/errors.ts';
import { filesBelow, readIfPresent, replaceFile } from '../../system/files.ts';
import { binFile, home, homeFile } from '../../system/home.ts';
import { makeHome, RUNTIME_NAME } from '../../system/own-home.ts';
import { isNewer, packageFile, version } from '../../system/package.ts';
import { installedNode, installedRuntime, ownRuntime } from '../../platform/runtime.ts';
import type { Step } from '../engine/step.ts';
import { removeEvenIfRunning } from '../../platform/windows/locked-files.ts';
import { platform } from '../../platform/platform.ts';

/** Copies toastbell into its home. It needs no undo record, as `uninstall` clears the home. */
export const runtimeStep = (): Step => ({
  owner: 'toastbell',
  target: home(),
  plan(_, { atAGlance }) {
    const installed = installedRuntime() ?? '';
    const isPresent = existsSync(homeFile('runtime', installed, 'dist', 'hook.cjs'));
    // With both the npm package and the MSI on a machine, the newer one serves the hooks.
    const keepsNewer = isPresent && isNewer(installed, version);
    const isTrusted = keepsNewer || (atAGlance && isPresent && installed === ownRuntime());
    const stale = isTrusted ? [] : wantedFiles().filter(([file, content]) => !readIfPresent(file)?.equals(content));
    const needsNode = !sizeOf(installedNode()) || (stale.length > 0 && !isThisNode());
    return {
      changes: [
        ...(stale.length ? [`copy toastbell ${version} here, so that the hooks can run it`] : []),
        ...(needsNode ? [`${platform.windows ? 'copy' : 'link'} Node ${process.versions.node}`] : []),
      ],
      notes: keepsNewer ? [`the hooks keep running the newer toastbell ${installed.split('-')[0]}`] : [],
      diff: () => '',
      apply() {
        makeHome();
        if (needsNode) placeNode();
        for (const folder of new Set(stale.map(([file]) => dirname(file)))) mkdirSync(folder, { recursive: true });
        for (const [file, content] of stale) {
          // Nothing runs from a new copy until bin/ points at it.
          if (installed !== ownRuntime() && file.startsWith(homeFile('runtime'))) writeFileSync(file, content);
          else replaceFile(file, content, { durable: false });
        }
      },
    };
  },
});

/** Call it once the notifier, which may run from one of them, has stopped. */
export function removeOldRuntimes(): void {
  const old = readdirSync(homeFile('runtime')).filter((name) => RUNTIME_NAME.test(name) && name !== installedRuntime());
  for (const name of old) attempt(() => removeEvenIfRunning(homeFile('runtime', name)));
}

type FileContent = readonly [file: string, content: Buffer];

/** The copy comes first, so that the files in bin/ never point at half of one. */
function wantedFiles(): FileContent[] {
  const runtime = ownRuntime();
  const copy = (to: string, ...from: string[]): FileContent => [to, readFileSync(packageFile('dist', ...from))];
  const entry = (name: string, bundle: string): FileContent => {
    const setHome = "process.env.TOASTBELL_HOME = require('node:path').dirname(__dirname);";
    return [binFile(name), Buffer.from(`${setHome}\nrequire('../runtime/${runtime}/dist/${bundle}');\n`)];
  };
  const scripts = platform.windows
    ? [copy(binFile('hook.ps1'), 'ps1', 'hook.ps1'), copy(binFile('launcher.js'), 'launchers', 'launcher.js')]
    : [copy(binFile('hook.sh'), 'launchers', 'hook.sh')];
  return [
    ...builtFiles().map((file) => copy(homeFile('runtime', runtime, 'dist', file), file)),
    ...readdirSync(packageFile('dist', 'assets')).map((name) => copy(homeFile('assets', name), 'assets', name)),
    ...scripts,
    entry('hook.cjs', 'hook.cjs'),
    entry('click.cjs', 'click.cjs'),
    entry('link.cjs', 'link.cjs'),
    entry('toastbell.cjs', 'cli.cjs'),
    [binFile('runtime'), Buffer.from(runtime)],
  ];
}

/** Of the addons, only those that this machine can load. */
const builtFiles = (): string[] =>
  filesBelow(packageFile('dist')).filter(
    (file) => !file.endsWith('.node') || (platform.windows && dirname(file).endsWith(process.arch)),
  );

const sizeOf = (file: string): number | undefined => attempt(() => statSync(file).size);

const isThisNode = (): boolean =>
  platform.windows
    ? sizeOf(installedNode()) === sizeOf(process.execPath)
    : attempt(() => readlinkSync(installedNode())) === process.execPath;

function placeNode(): void {
  const next = `${installedNode()}.new`;
  mkdirSync(dirname(next), { recursive: true });
  removeEvenIfRunning(next);
  if (platform.windows) copyFileSync(process.execPath, next);
  else symlinkSync(process.execPath, next);
  try {
    renameSync(next, installedNode());
  } catch {
    // Windows will not replace a program while it runs.
    removeEvenIfRunning(installedNode());
    renameSync(next, installedNode());
  }
}
