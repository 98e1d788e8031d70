// Windows tells of a new front window only to a thread with a message loop. Asking for it is nearly free.
import { addonLoaded, type Handle } from './win32.ts';
import { frontWindow } from './windows.ts';

const BEAT_MS = 1000;

const listeners = new Set<(window: Handle) => void>();
let timer: NodeJS.Timeout | undefined;
let front: Handle | undefined;

function check(): void {
  const before = front;
  front = frontWindow();
  if (front === before) return;
  for (const listener of listeners) listener(front);
}

export function followFrontWindow(onChange: (window: Handle) => void): () => void {
  listeners.add(onChange);
  if (addonLoaded()) timer ??= setInterval(check, BEAT_MS).unref();
  return () => {
    listeners.delete(onChange);
    if (listeners.size === 0) timer = void clearInterval(timer);
  };
}
