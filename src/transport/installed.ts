// A link or a follower of the board must not bring back the notifier that `uninstall` has stopped. That removes the hook's file first.
import { existsSync } from 'node:fs';
import { UserError } from '../system/errors.ts';
import { binFile } from '../system/home.ts';

export const isInstalled = (): boolean => existsSync(binFile('hook.cjs'));

export function requireInstalled(): void {
  if (!isInstalled()) throw new UserError('toastbell has been uninstalled here.', 'Run "toastbell install" first.');
}
