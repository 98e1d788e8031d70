import { keyExists } from './registry.ts';
import { win32 } from './win32.ts';

const PlaySoundW = win32('winmm', 'int PlaySoundW(str16 sound, intptr_t module, uint32_t flags)');
const SND_ASYNC = 0x1;
const SND_ALIAS = 0x1_0000;
const SND_FILENAME = 0x2_0000;

// For an unknown event Windows would play its default sound, and report success.
export const isSoundEvent = (alias: string): boolean => keyExists(`HKCU\\AppEvents\\Schemes\\Apps\\.Default\\${alias}`);

/** Starts a .wav, or a sound of the user's sound scheme, and returns at once. */
export const startSound = (sound: { file: string } | { alias: string }): boolean =>
  Boolean(
    'file' in sound
      ? PlaySoundW(sound.file, 0, SND_ASYNC | SND_FILENAME)
      : isSoundEvent(sound.alias) && PlaySoundW(sound.alias, 0, SND_ASYNC | SND_ALIAS),
  );
