import { APP_ID } from './identity.ts';
import { readValue } from './registry.ts';

const CURRENT = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion';
const POLICY = 'Software\\Policies\\Microsoft\\Windows\\CurrentVersion\\PushNotifications';
const OWN = `${CURRENT}\\Notifications\\Settings\\${APP_ID}`;

export type ToastSwitch = 'policy' | 'user' | 'app' | 'banner' | 'centre';

/** The switches that are off. A missing value means on. */
export function toastSwitchesOff(): ToastSwitch[] {
  const isOff: Record<ToastSwitch, boolean> = {
    policy: ['HKCU', 'HKLM'].some((root) => readValue(`${root}\\${POLICY}`, 'NoToastApplicationNotification') === 1),
    user: readValue(`${CURRENT}\\PushNotifications`, 'ToastEnabled') === 0,
    app: readValue(OWN, 'Enabled') === 0,
    banner: readValue(OWN, 'ShowBanner') === 0,
    centre: readValue(OWN, 'ShowInActionCenter') === 0,
  };
  return (Object.keys(isOff) as ToastSwitch[]).filter((name) => isOff[name]);
}
