import { existsSync } from 'node:fs';
import type { Outcome } from '../platform/platform.ts';
import { isMac, isWindows } from '../system/home.ts';
import { packageFile } from '../system/package.ts';
import { runProgram } from '../system/programs.ts';
import { systemSoundFile } from '../platform/system-sounds.ts';
import { startSound } from '../platform/windows/sound.ts';

const OWN_SOUNDS: Readonly<Record<string, string>> = { chime: 'chime.wav', soft: 'chime-soft.wav' };
export const PLAYERS = isMac ? ['afplay'] : ['paplay', 'pw-play', 'aplay'];
const LONGEST_SOUND_MS = 10_000;

const MOST_AT_ONCE = 4;

let playing = 0;

/** Plays `chime`, `soft`, `system`, `system:NAME` or a .wav file. The chime stands in for one that cannot be played. */
export async function playSound(sound: string): Promise<Outcome> {
  if (playing >= MOST_AT_ONCE) return { channel: 'sound', status: 'skipped', detail: 'others are still playing' };
  playing++;
  return playOrChime(sound).finally(() => playing--);
}

async function playOrChime(sound: string): Promise<Outcome> {
  if (await play(sound)) return { channel: 'sound', status: 'ok', detail: `played ${sound}` };
  if (sound !== 'chime' && (await play('chime'))) {
    return { channel: 'sound', status: 'ok', detail: `played chime, as ${sound} cannot be played` };
  }
  return { channel: 'sound', status: 'skipped', detail: 'nothing here can play a sound' };
}

async function play(sound: string): Promise<boolean> {
  const system = /^system(?::(.+))?$/.exec(sound);
  if (system && isWindows) return startSound({ alias: system[1] ?? 'Notification.Default' });
  const own = OWN_SOUNDS[sound];
  const file = system ? systemSoundFile(system[1]) : own ? packageFile('dist', 'assets', own) : sound;
  if (!existsSync(file)) return false;
  if (isWindows) return startSound({ file });
  // aplay would play a compressed system sound as noise.
  for (const player of PLAYERS.filter((name) => !system || name !== 'aplay')) {
    try {
      await runProgram(player, [file], LONGEST_SOUND_MS);
      return true;
    } catch (error) {
      // One that ran out of time has played long enough.
      if ((error as { timedOut?: boolean }).timedOut) return true;
    }
  }
  return false;
}
