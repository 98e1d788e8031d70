import { existsSync, writeFileSync } from 'node:fs';
import type { Notifier } from '@indutny/simple-windows-notifications';
import { attempt, messageOf } from '../../system/errors.ts';
import { binFile, homeFile } from '../../system/home.ts';
import { once } from '../../system/once.ts';
import { packageFile } from '../../system/package.ts';
import { runProgram } from '../../system/programs.ts';
import { ownRuntime } from '../runtime.ts';
import { listenForClicks } from './clicks.ts';
import { APP_ID, TOAST_GROUP } from './identity.ts';
import { showToast } from './show-toast.ts';
import type { Desktop } from '../desktop.ts';
import { toastXml } from './toast-xml.ts';
import { startSound } from './sound.ts';
import { addonLoaded } from './win32.ts';
import { createQueue } from '../../system/queue.ts';

type ToastRequest =
  | { readonly action: 'show'; readonly tag: string; readonly xml: string }
  | { readonly action: 'remove'; readonly tag: string }
  | { readonly action: 'clear' };

function probe(tag = '', xml = ''): Promise<boolean> {
  const env = { ...process.env, TOASTBELL_XML: xml };
  return runProgram(process.execPath, [packageFile('dist', 'toast-probe.cjs'), tag], 10_000, { env }).then(
    () => true,
    () => false,
  );
}

/** Undefined where the addon is blocked, or crashes as it loads. */
export const toastAddon = once(async (): Promise<Notifier | undefined> =>
  (await probe()) ? new (await import('@indutny/simple-windows-notifications')).Notifier(APP_ID) : undefined,
);

/** Made once this copy of the addon has shown a toast and lived. */
const provenFile = (): string => homeFile('runtime', ownRuntime(), 'toast-shown');
let firstToast: Promise<boolean> | undefined;

/** One PowerShell at a time: twenty at once would all pass their time limit. */
const inTurn = createQueue();

/** Hands a request to Windows, and says which way it went. Throws where both ways fail. */
export async function askWindows(request: ToastRequest): Promise<string> {
  try {
    await throughAddon(request);
    return 'the native addon';
  } catch (addonError) {
    const { runScript } = await import('./powershell.ts');
    const run = (): Promise<string> => runScript('toast.ps1', { ...request, app: APP_ID, group: TOAST_GROUP });
    await inTurn(run).catch((error: unknown) => {
      throw new Error(`${messageOf(addonError)}, and Windows PowerShell failed: ${messageOf(error)}`);
    });
    return `Windows PowerShell, as ${messageOf(addonError)}`;
  }
}

async function throughAddon(request: ToastRequest): Promise<void> {
  const addon = await toastAddon();
  const isFirst = addon && request.action === 'show' && !firstToast && !existsSync(provenFile());
  if (isFirst) firstToast = probe(request.tag, request.xml);
  if (!addon || (await firstToast) === false) throw new Error('the toast addon is blocked or crashes');
  if (isFirst) return attempt(() => writeFileSync(provenFile(), ''));
  if (request.action === 'show') showToast(addon, request.tag, request.xml);
  else if (request.action === 'remove') addon.remove({ tag: request.tag, group: TOAST_GROUP });
  else addon.clearAll();
}

export const toasts: Desktop = {
  channel: 'toast',
  terminalNotificationSounds: true,
  prepare: toastAddon,
  listen: listenForClicks,
  // Without the FFI addon there is neither a console to ring nor a way to play a file.
  lacksPlayer: () => !addonLoaded(),
  play: async (sound) =>
    'file' in sound
      ? existsSync(sound.file) && startSound(sound)
      : startSound({ alias: sound.system ?? 'Notification.Default' }),
  async show(notification, withSound) {
    // Windows drops the toasts of an unregistered app without a word.
    if (!existsSync(binFile('launcher.js'))) throw new Error('toastbell is not set up; run "toastbell install"');
    const way = await askWindows({ action: 'show', tag: notification.id, xml: toastXml(notification, withSound) });
    return { channel: 'toast', status: 'ok', detail: `handed to Windows by ${way}` };
  },
  withdraw: (id) => askWindows({ action: 'remove', tag: id }).then(() => true),
  withdrawAll: () => askWindows({ action: 'clear' }),
};
