import { existsSync, mkdtempSync, readFileSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, UserError } from '../../system/errors.ts';
import { filesBelow } from '../../system/files.ts';
import { homeFile } from '../../system/home.ts';
import { once } from '../../system/once.ts';
import { isNewer, packageFile, version } from '../../system/package.ts';
import { installedRuntime } from '../../platform/runtime.ts';
import { foldersAbove } from '../../settings-files/disk.ts';
import { filesStep } from '../engine/files-step.ts';
import { nothingToDo } from '../engine/plans.ts';
import type { Step } from '../engine/step.ts';
import { documentsFolder } from '../../platform/windows/user-folders.ts';

const owner = 'toastbell';

/** Copies the PowerShell module to where Windows PowerShell and PowerShell 7 look for a user's modules. */
export function moduleSteps(): Step[] {
  const documents = documentsFolder();
  const source = once(readModule);
  return ['WindowsPowerShell', 'PowerShell'].map((shell) =>
    moduleStep(join(documents, shell, 'Modules', 'Toastbell'), source),
  );
}

function moduleStep(target: string, source: () => [name: string, content: Buffer][]): Step {
  const step = (): Step =>
    filesStep({
      owner,
      target,
      files: Object.fromEntries(source().map(([name, content]) => [join(target, name), content])),
    });
  return {
    owner,
    target,
    undo: (journal) => step().undo!(journal),
    plan(journal, options) {
      if (options.atAGlance && existsSync(join(target, 'Toastbell.psd1'))) return nothingToDo;
      const copy = step().plan(journal, options);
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
  };
}

function readModule(): [name: string, content: Buffer][] {
  // With both the npm package and the MSI on a machine, the module follows the hooks to the newer one.
  const installed = installedRuntime() ?? version;
  const newest = isNewer(installed, version) ? homeFile('runtime', installed) : packageFile();
  const source = join(newest, 'dist', 'ps1', 'Toastbell');
  return filesBelow(source)
    .toSorted()
    .map((name) => [name, readFileSync(join(source, name))]);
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
