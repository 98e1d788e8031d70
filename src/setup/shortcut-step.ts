import { homedir } from 'node:os';
import { join } from 'node:path';
import { homeFile } from '../home.ts';
import { filesStep } from '../steps/files-step.ts';
import type { Step } from '../steps/step.ts';
import { APP_ID, STUB_ACTIVATOR } from '../windows/identity.ts';
import { shellLinkBytes } from '../windows/shell-link.ts';
import { startMenuFolder } from '../windows/user-folders.ts';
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
