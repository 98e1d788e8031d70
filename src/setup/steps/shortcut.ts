import { homedir } from 'node:os';
import { join } from 'node:path';
import { homeFile } from '../../system/home.ts';
import { filesStep } from '../engine/files-step.ts';
import type { Step } from '../engine/step.ts';
import { APP_ID, STUB_ACTIVATOR } from '../../platform/windows/identity.ts';
import { shellLinkBytes } from '../../platform/windows/shell-link.ts';
import { startMenuFolder } from '../../platform/windows/user-folders.ts';
import { launchCommand } from './launch-command.ts';

/** The Start-menu entry. It opens the settings page, and Windows also looks here for the sender of a toast. */
export function shortcutStep(): Step {
  const target = join(startMenuFolder(), 'Toastbell.lnk');
  const { program, args, hasConsole } = launchCommand('toastbell.cjs', 'settings');
  const bytes = shellLinkBytes({
    program,
    args,
    folder: homedir(),
    description: 'Sessions, health and settings of toastbell',
    icon: homeFile('assets', 'icon.ico'),
    minimised: hasConsole,
    appId: APP_ID,
    toastActivator: STUB_ACTIVATOR,
  });
  return filesStep({ owner: 'toastbell', target, files: { [target]: bytes } });
}
