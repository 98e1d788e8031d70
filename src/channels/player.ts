import type { Outcome } from '../platform/platform.ts';
import { packageFile } from '../system/package.ts';
import { desktop } from '../platform/desktop.ts';

const OWN_SOUNDS: Readonly<Record<string, string>> = { chime: 'chime.wav', soft: 'chime-soft.wav' };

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

function play(sound: string): Promise<boolean> {
  const system = /^system(?::(.+))?$/.exec(sound);
  const own = OWN_SOUNDS[sound];
  return desktop.play(system ? { system: system[1] } : { file: own ? packageFile('dist', 'assets', own) : sound });
}
