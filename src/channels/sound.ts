import type { Origin, Outcome } from '../platform/platform.ts';
import { ringBell, whyBellIsSilent } from '../platform/bell.ts';
import { playSound } from './player.ts';

const bell = (status: Outcome['status'], detail: string): Outcome => ({ channel: 'bell', status, detail });

/** Makes the event's one sound: the chosen one, the terminal's bell or, where nobody would hear that, the chime. */
export async function makeSound(sound: string, origin: Origin, agentRings: boolean): Promise<Outcome[]> {
  const silence = whyBellIsSilent(origin);
  if (agentRings && !silence) return [bell('skipped', 'the agent rings it itself')];
  if (sound !== 'bell') return [await playSound(sound)];
  // A muted bell may still flash the tab and the taskbar.
  const rang = !agentRings && (await ringBell(origin));
  if (rang && !silence) return [bell('ok', 'rang in the terminal')];
  return [bell('skipped', silence ?? 'there is no terminal to ring'), await playSound('chime')];
}
