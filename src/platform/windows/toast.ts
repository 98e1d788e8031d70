import { existsSync } from 'node:fs';
import { binFile } from '../../system/home.ts';
import { askWindows } from './toasts.ts';
import type { Desktop } from '../../channels/notification.ts';
import { toastXml } from './toast-xml.ts';

export const toasts: Desktop = {
  async show(note, withSound) {
    // Windows drops the toasts of an unregistered app without a word.
    if (!existsSync(binFile('launcher.js'))) throw new Error('toastbell is not set up; run "toastbell install"');
    const way = await askWindows({ action: 'show', tag: note.id, xml: toastXml(note, withSound) });
    return { channel: 'toast', status: 'ok', detail: `handed to Windows by ${way}` };
  },
  withdraw: (id) => askWindows({ action: 'remove', tag: id }).then(() => true),
  withdrawAll: () => askWindows({ action: 'clear' }),
};
