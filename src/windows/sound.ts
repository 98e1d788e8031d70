import { win32 } from './win32.ts';

const PlaySoundW = win32('winmm', 'int PlaySoundW(str16 sound, intptr_t module, uint32_t flags)');
const SND_ASYNC = 0x1;
const SND_FILENAME = 0x2_0000;
const SND_ALIAS = 0x1_0000;

/** Starts a .wav, or with no file the user's own notification sound, and returns at once. */
export const startSound = (file?: string): boolean =>
  PlaySoundW(file ?? 'Notification.Default', 0, SND_ASYNC | (file ? SND_FILENAME : SND_ALIAS)) !== 0;
