import type { Notifier } from '@indutny/simple-windows-notifications';
import { TOAST_GROUP } from './identity.ts';

const HAND_OVER_MS = 100;

/** Windows drops a toast whose sender exits as soon as `Show` has returned, so the process is kept for a moment. */
export function showToast(addon: Notifier, tag: string, xml: string): void {
  addon.show(xml, { tag, group: TOAST_GROUP });
  setTimeout(() => undefined, HAND_OVER_MS);
}
