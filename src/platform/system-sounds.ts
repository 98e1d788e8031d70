import { isMac } from '../system/home.ts';

export const systemSoundFile = (name?: string): string =>
  isMac
    ? `/System/Library/Sounds/${name ?? 'Glass'}.aiff`
    : `/usr/share/sounds/freedesktop/stereo/${name ?? 'message'}.oga`;
