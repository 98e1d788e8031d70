import { type Origin, type Outcome, platform } from '../platform/platform.ts';
import { whyBellIsSilent } from '../platform/windows/bell-audible.ts';
import { playSound } from './player.ts';
import { openJournal } from '../setup/engine/journal.ts';
import { knownTerminals } from '../setup/engine/known-terminals.ts';

const bell = (status: Outcome['status'], detail: string): Outcome => ({ channel: 'bell', status, detail });

/** Makes the event's one sound: the chosen one, the terminal's bell or, where nobody would hear that, the chime. */
export async function makeSound(sound: string, origin: Origin, agentRings: boolean): Promise<Outcome[]> {
  const silence = whyBellIsSilent(origin, () => knownTerminals(openJournal()));
  if (agentRings && !silence) return [bell('skipped', 'the agent rings it itself')];
  if (sound !== 'bell') return [await playSound(sound)];
  // A muted bell may still flash the tab and the taskbar.
  const rang = !agentRings && (await platform.ringBell(origin));
  if (rang && !silence) return [bell('ok', 'rang in the terminal')];
  return [bell('skipped', silence ?? 'there is no terminal to ring'), await playSound('chime')];
}
