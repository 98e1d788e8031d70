// What Windows must know of toastbell: the name on its toasts, what a click starts, how it is found and removed.
import { attempt } from '../../system/errors.ts';
import { binFile, home, homeFile } from '../../system/home.ts';
import { version } from '../../system/package.ts';
import { installedNode } from '../../platform/runtime.ts';
import { registryStep } from '../engine/registry-step.ts';
import type { Step } from '../engine/step.ts';
import { APP_ID, STUB_ACTIVATOR } from '../../platform/windows/identity.ts';
import { keyExists } from '../../platform/windows/registry.ts';
import { launchCommand } from './launch-command.ts';
import { moduleSteps } from './module.ts';
import { shortcutStep } from './shortcut.ts';

const owner = 'toastbell';
const CLASSES = 'HKCU\\Software\\Classes';

/** The MSI writes this key, and is then the one entry in Installed apps. */
const MSI_KEY = 'HKCU\\Software\\Toastbell\\Installer';

export const registrationSteps = (): Step[] => [
  appIdStep(),
  protocolStep(),
  ...(attempt(() => keyExists(MSI_KEY)) ? [] : [installedAppsStep()]),
  shortcutStep(),
  ...moduleSteps(),
];

function appIdStep(): Step {
  const app = { DisplayName: 'Toastbell', IconUri: homeFile('assets', 'icon.png'), CustomActivator: STUB_ACTIVATOR };
  return registryStep({ owner, key: `${CLASSES}\\AppUserModelId\\${APP_ID}`, values: { '': app } });
}

function protocolStep(): Step {
  const { program, args } = launchCommand('click.cjs', '"%1"');
  const command = { '': `"${program}" ${args}` };
  const values = { '': { '': 'URL:Toastbell', 'URL Protocol': '' }, 'shell\\open\\command': command };
  return registryStep({ owner, key: `${CLASSES}\\toastbell`, values });
}

function installedAppsStep(): Step {
  const remove = `"${installedNode()}" "${binFile('toastbell.cjs')}" uninstall`;
  const app = {
    DisplayName: 'Toastbell',
    DisplayVersion: version,
    DisplayIcon: homeFile('assets', 'icon.ico'),
    Publisher: 'The toastbell contributors',
    InstallLocation: home(),
    UninstallString: remove,
    QuietUninstallString: remove,
    NoModify: 1,
    NoRepair: 1,
  };
  const key = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Uninstall\\Toastbell';
  return registryStep({ owner, key, values: { '': app } });
}
