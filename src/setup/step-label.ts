import { windowsCopyFile } from '../platform/wsl/windows-copy.ts';

/** By the target, as that is all that the journal knows of a step which is being undone. */
const OWN_PARTS: readonly (readonly [target: RegExp, label: string])[] = [
  [/^HKCU\\.*\\AppUserModelId\\/, 'Name and icon on toasts'],
  [/^HKCU\\.*\\Classes\\toastbell$/, 'Clicks on toasts'],
  [/^HKCU\\.*\\Uninstall\\/, 'Entry in Installed apps'],
  [/\.lnk$/, 'Start menu shortcut'],
  [/\\WindowsPowerShell\\Modules\\Toastbell$/, 'Windows PowerShell module'],
  [/\\PowerShell\\Modules\\Toastbell$/, 'PowerShell 7 module'],
];

/** What a step is for, in words for a person. */
export function stepLabel(name: string, target: string): string {
  if (name === 'approvals') return 'Approval rules';
  if (name !== 'toastbell') return name;
  if (target === windowsCopyFile()) return 'Link to Windows';
  return OWN_PARTS.find(([pattern]) => pattern.test(target))?.[1] ?? 'Program files';
}
