import { existsSync, mkdtempSync, readdirSync, readFileSync, rmdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, UserError } from '../errors.ts';
import { homeFile } from '../home.ts';
import { isNewer, packageFile, version } from '../package.ts';
import { installedRuntime } from '../runtime.ts';
import { foldersAbove } from '../steps/disk.ts';
import { filesStep } from '../steps/files-step.ts';
import type { Step } from '../steps/step.ts';
import { documentsFolder } from '../windows/user-folders.ts';

const owner = 'toastbell';

/** Copies the PowerShell module to where Windows PowerShell and PowerShell 7 look for a user's modules. */
export function moduleSteps(): Step[] {
  const documents = documentsFolder();
  return ['WindowsPowerShell', 'PowerShell'].map((shell) => moduleStep(join(documents, shell, 'Modules', 'Toastbell')));
}

const moduleStep = (target: string): Step => ({
  owner,
  target,
  plan(journal, options) {
    const copy = filesStep({ owner, target, files: moduleFiles(target), wholeFolder: true }).plan(journal, options);
    if (copy.changes.length === 0) return copy;
    return {
      changes: ['copy the PowerShell module'],
      notes: [],
      diff: () => '',
      apply() {
        requireRoomFor(target);
        copy.apply();
      },
    };
  },
});

function moduleFiles(target: string): Record<string, Buffer> {
  // With both the npm package and the MSI on a machine, the module follows the hooks to the newer one.
  const installed = installedRuntime() ?? version;
  const ps1 = isNewer(installed, version) ? homeFile('runtime', installed, 'ps1') : packageFile('ps1');
  const source = join(ps1, 'Toastbell');
  const names = readdirSync(source, { recursive: true, encoding: 'utf8' }).toSorted();
  const files = names.filter((name) => statSync(join(source, name)).isFile());
  return Object.fromEntries(files.map((name) => [join(target, name), readFileSync(join(source, name))]));
}

/** A protected folder can refuse with "not found", which Node's recursive mkdir would retry without end. */
function requireRoomFor(target: string): void {
  const nearest = [target, ...foldersAbove(target)].find(existsSync) ?? target;
  try {
    rmdirSync(mkdtempSync(join(nearest, 'toastbell-')));
  } catch (error) {
    throw new UserError(
      `Cannot copy the PowerShell module into ${nearest} (${codeOf(error)}). Notifications work without it.`,
      `Make that folder writable. Under Controlled folder access, allow ${process.execPath} in Windows Security. ` +
        'Then run "toastbell install" again.',
    );
  }
}
