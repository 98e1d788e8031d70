import type { Finding } from '../../agents/finding.ts';
import { filesStep } from '../engine/files-step.ts';
import { nothingToDo } from '../engine/plans.ts';
import type { Step } from '../engine/step.ts';
import type { Terminal } from '../../platform/windows/terminals.ts';
import { type WindowsCopy, windowsCopyFile, readWindowsCopy } from '../../platform/wsl/windows-copy.ts';
import {
  findWindowsCopy,
  installOnWindows,
  windowsFolders,
  windowsNode,
  windowsTerminals,
} from '../../platform/wsl/windows-side.ts';
import { platform } from '../../platform/platform.ts';

const owner = 'toastbell';

const linkingStep = (link: WindowsCopy | undefined): Step =>
  filesStep({
    owner,
    target: windowsCopyFile(),
    files: link ? { [windowsCopyFile()]: `${JSON.stringify(link)}\n` } : {},
  });

/** Links to the toastbell on Windows, and first sets one up where there is a Node to do it with. */
export const linkStep = (): Step => ({
  owner,
  target: windowsCopyFile(),
  plan(journal, options) {
    const link = readWindowsCopy() ?? findWindowsCopy();
    if (link) return linkingStep(link).plan(journal, options);
    const node = windowsNode();
    if (!node) return { ...nothingToDo, notes: [`${obstacle().message} ${obstacle().fix}`] };
    return {
      ...nothingToDo,
      changes: ["set up toastbell and Windows Terminal's bell on Windows, and link WSL to it"],
      notes: ['Uninstalling in WSL leaves toastbell on Windows. Remove that one in Installed apps.'],
      apply() {
        installOnWindows(node);
        linkingStep(findWindowsCopy()).plan(journal, options).apply();
      },
    };
  },
});

/** The Terminals whose bell is this side's to set, as there is no Windows side to do it. */
export const unservedTerminals = (): Terminal[] =>
  platform.hasWindowsSide() && !readWindowsCopy() && !findWindowsCopy() && !windowsNode() ? windowsTerminals() : [];

const obstacle = (): { message: string; fix: string } =>
  windowsFolders()
    ? {
        message: 'toastbell is not set up on Windows, so WSL rings the bell but shows no toast.',
        fix: 'Install it there, then run "toastbell install" here again.',
      }
    : {
        message: 'WSL cannot start Windows programs, so it rings the bell but shows no toast.',
        fix: 'Set enabled = true under [interop] in /etc/wsl.conf, run "wsl --shutdown", then "toastbell install".',
      };

export const checkLink = (): Finding[] => [
  readWindowsCopy() && windowsFolders()
    ? { id: 'wsl', status: 'ok', message: 'WSL hands its events to toastbell on Windows.' }
    : { id: 'wsl', status: 'warning', ...obstacle() },
];
