import { type Address, readAddress } from './address.ts';
import { isInstalled } from './installed.ts';
import { startNotifier } from './start.ts';

/** Replaces a notifier that was killed. One that stops, as for an upgrade or an uninstall, first removes its address. */
export function reviveNotifier(lost: Address): void {
  if (readAddress()?.socket === lost.socket && isInstalled()) startNotifier();
}
