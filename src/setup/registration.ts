// What Windows must know of toastbell: the name on its toasts, what a click starts, and how it is removed.
import { existsSync } from 'node:fs';
import { binFile, home, homeFile } from '../home.ts';
import { version } from '../package.ts';
import { installedNode } from '../runtime.ts';
import { registryStep } from '../steps/registry-step.ts';
import type { Step } from '../steps/step.ts';
import { APP_ID, STUB_ACTIVATOR } from '../windows/identity.ts';
import { keyExists, readValue } from '../windows/registry.ts';
import { systemFile } from '../windows/win32.ts';

const owner = 'toastbell';
const CLASSES = 'HKCU\\Software\\Classes';

/** The MSI writes this key, and is then the one entry in Installed apps. */
const MSI_KEY = 'HKCU\\Software\\Toastbell\\Installer';

export const registrationSteps = (): Step[] => [
  appIdStep(),
  protocolStep(),
  ...(keyExists(MSI_KEY) ? [] : [installedAppsStep()]),
];

function appIdStep(): Step {
  const app = { DisplayName: 'Toastbell', IconUri: homeFile('assets', 'icon.png'), CustomActivator: STUB_ACTIVATOR };
  return registryStep({ owner, key: `${CLASSES}\\AppUserModelId\\${APP_ID}`, values: { '': app } });
}

function protocolStep(): Step {
  // node.exe opens a console window for a moment, so it is the second choice. Editors often claim .js, hence //E.
  const handler = hasScriptHost()
    ? `"${systemFile('wscript.exe')}" //B "${binFile('launcher.js')}" //E:JScript`
    : `"${installedNode()}" "${binFile('click.cjs')}"`;
  const values = { '': { '': 'URL:Toastbell', 'URL Protocol': '' }, 'shell\\open\\command': { '': `${handler} "%1"` } };
  return registryStep({ owner, key: `${CLASSES}\\toastbell`, values });
}

function hasScriptHost(): boolean {
  const isOff = (root: string): boolean =>
    String(readValue(`${root}\\Software\\Microsoft\\Windows Script Host\\Settings`, 'Enabled')) === '0';
  return existsSync(systemFile('wscript.exe')) && !isOff('HKCU') && !isOff('HKLM');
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
