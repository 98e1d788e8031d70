import { type Origin, type Outcome, platform } from '../platform/platform.ts';
import { whyBellIsSilent } from '../platform/windows/bell-audible.ts';
import { openJournal } from '../setup/engine/journal.ts';
import { knownTerminals } from '../setup/engine/known-terminals.ts';
import { attempt } from '../system/errors.ts';
import { packageFile } from '../system/package.ts';
import { desktop } from '../platform/desktop.ts';

const bell = (status: Outcome['status'], detail: string): Outcome => ({ channel: 'bell', status, detail });

/** Makes the event's one sound: the chosen one, the terminal's bell or, where nobody would hear that, the chime. */
export async function makeSound(
  sound: string,
  volume: number,
  origin: Origin,
  agentRings: boolean,
): Promise<Outcome[]> {
  const silence =
    whyBellIsSilent(origin, () => knownTerminals(openJournal())) ??
    ((sound === 'bell' || agentRings) && (await platform.isDetached(origin))
      ? 'no terminal is attached to its tmux session'
      : undefined);
  if (agentRings && !silence) return [bell('skipped', 'the agent rings it itself')];
  if (sound !== 'bell') return [await playSound(sound, volume)];
  // A muted bell may still flash the tab and the taskbar.
  const rang = !agentRings && (await platform.ringBell(origin));
  if (rang && !silence) return [bell('ok', 'rang in the terminal')];
  return [bell('skipped', silence ?? 'there is no terminal to ring'), await playSound('chime', volume)];
}

const OWN_SOUNDS: Readonly<Record<string, string>> = { chime: 'chime.wav', soft: 'chime-soft.wav' };

const MOST_AT_ONCE = 4;

let playing = 0;

/** Plays `chime`, `soft`, `system`, `system:NAME` or a .wav file. The chime stands in for one that cannot be played. */
export async function playSound(sound: string, volume: number): Promise<Outcome> {
  if (volume === 0) return { channel: 'sound', status: 'skipped', detail: 'sound.volume is 0' };
  if (playing >= MOST_AT_ONCE) return { channel: 'sound', status: 'skipped', detail: 'others are still playing' };
  playing++;
  return playOrChime(sound, volume).finally(() => playing--);
}

async function playOrChime(sound: string, volume: number): Promise<Outcome> {
  if (await play(sound, volume)) return { channel: 'sound', status: 'ok', detail: `played ${sound}` };
  if (sound !== 'chime' && (await play('chime', volume))) {
    return { channel: 'sound', status: 'ok', detail: `played chime, as ${sound} cannot be played` };
  }
  return { channel: 'sound', status: 'skipped', detail: 'nothing here can play a sound' };
}

async function play(sound: string, volume: number): Promise<boolean> {
  const system = /^system(?::(.+))?$/.exec(sound);
  if (system) return desktop.play({ system: system[1] });
  const own = OWN_SOUNDS[sound];
  const file = own ? packageFile('dist', 'assets', own) : sound;
  if (volume === 100) return desktop.play({ file });
  const { quieterCopy } = await import('./volume.ts');
  // A sound that cannot be turned down is still better heard than missed.
  return desktop.play({ file: attempt(() => quieterCopy(file, volume)) ?? file });
}
