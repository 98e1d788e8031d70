import { existsSync } from 'node:fs';
import { actionUri } from '../action-uri.ts';
import { binFile } from '../home.ts';
import { askWindows } from '../windows/toasts.ts';
import type { Desktop } from './note.ts';
import { toastXml } from './toast-xml.ts';

export const toasts: Desktop = {
  async show({ id, title, body, footer, snoozeLabel }, withSound) {
    // Windows drops the toasts of an unregistered app without a word.
    if (!existsSync(binFile('launcher.js'))) throw new Error('toastbell is not set up; run "toastbell install"');
    const buttons = snoozeLabel ? [{ label: snoozeLabel, uri: actionUri('snooze', id) }] : [];
    const xml = toastXml({ title, body, footer, buttons, launch: actionUri('focus', id), silent: !withSound });
    return {
      channel: 'toast',
      status: 'ok',
      detail: `handed to Windows by ${await askWindows({ action: 'show', tag: id, xml })}`,
    };
  },
  withdraw: (id) => askWindows({ action: 'remove', tag: id }).then(() => true),
  withdrawAll: () => askWindows({ action: 'clear' }),
};
