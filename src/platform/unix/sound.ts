import { existsSync } from 'node:fs';
import { runProgram } from '../../system/programs.ts';
import type { Sound } from '../desktop.ts';
import { isMac } from '../os.ts';

export const PLAYERS = isMac ? ['afplay'] : ['paplay', 'pw-play', 'aplay'];
const LONGEST_SOUND_MS = 10_000;

export const systemSoundFile = (name?: string): string =>
  isMac
    ? `/System/Library/Sounds/${name ?? 'Glass'}.aiff`
    : `/usr/share/sounds/freedesktop/stereo/${name ?? 'message'}.oga`;

export async function play(sound: Sound): Promise<boolean> {
  const file = 'file' in sound ? sound.file : systemSoundFile(sound.system);
  if (!existsSync(file)) return false;
  // aplay would play a compressed system sound as noise.
  for (const player of PLAYERS.filter((name) => 'file' in sound || name !== 'aplay')) {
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
