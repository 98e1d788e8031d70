import { execFile } from 'node:child_process';
import type { Notifier } from '@indutny/simple-windows-notifications';
import { messageOf } from '../errors.ts';
import { once } from '../once.ts';
import { packageFile } from '../package.ts';
import { APP_ID, TOAST_GROUP } from './identity.ts';

type ToastRequest =
  | { readonly action: 'show'; readonly tag: string; readonly xml: string }
  | { readonly action: 'remove'; readonly tag: string }
  | { readonly action: 'clear' };

/** Undefined where the addon is blocked, or crashes. */
export const toastAddon = once(async (): Promise<Notifier | undefined> => {
  const probe = [packageFile('dist', 'toast-probe.cjs')];
  const failure = await new Promise((resolve) =>
    execFile(process.execPath, probe, { windowsHide: true, timeout: 10_000 }, resolve),
  );
  return failure ? undefined : new (await import('@indutny/simple-windows-notifications')).Notifier(APP_ID);
});

/** One PowerShell at a time: twenty at once would all pass their time limit. */
let fallbacks: Promise<unknown> = Promise.resolve();

/** Hands a request to Windows, and says which way it went. Throws where both ways fail. */
export async function askWindows(request: ToastRequest): Promise<string> {
  try {
    await throughAddon(request);
    return 'the native addon';
  } catch (addonError) {
    const { runScript } = await import('./powershell.ts');
    const run = (): Promise<string> => runScript('toast.ps1', { ...request, app: APP_ID, group: TOAST_GROUP });
    await (fallbacks = fallbacks.then(run, run)).catch((error: unknown) => {
      throw new Error(`${messageOf(addonError)}, and Windows PowerShell failed: ${messageOf(error)}`);
    });
    return `Windows PowerShell, as ${messageOf(addonError)}`;
  }
}

async function throughAddon(request: ToastRequest): Promise<void> {
  const addon = await toastAddon();
  if (!addon) throw new Error('the toast addon is blocked or crashes');
  if (request.action === 'show') addon.show(request.xml, { tag: request.tag, group: TOAST_GROUP });
  else if (request.action === 'remove') addon.remove({ tag: request.tag, group: TOAST_GROUP });
  else addon.clearAll();
}
