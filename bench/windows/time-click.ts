// Runs in node.exe. Clicks, and tells the time of day at which it did.
import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { win32 } from '../../src/platform/windows/win32.ts';
import { frontWindow } from '../../src/platform/windows/windows.ts';

const mouseEvent = win32('user32', 'void mouse_event(uint32_t flags, int x, int y, int data, intptr_t extra)');
const [LEFT_DOWN, LEFT_UP] = [2, 4];
/** So that the end of this process does not compete with what is timed. */
const LINGER_MS = 500;

export type Click = { launcher: string; uri: string } | 'mouse';

/** `inFrontAt` is when that window had come forward. */
export async function click(how: Click, window?: number): Promise<{ began: number; inFrontAt: number }> {
  if (frontWindow() === window) throw new Error('The window is in front already.');
  if (how === 'mouse') mouseEvent(LEFT_DOWN, 0, 0, 0, 0);
  await sleep(100);
  const began = Date.now();
  if (how === 'mouse') mouseEvent(LEFT_UP, 0, 0, 0, 0);
  else spawn('wscript.exe', ['//B', how.launcher, how.uri], { stdio: 'ignore' });
  while (window && frontWindow() !== window) {
    if (Date.now() - began > 5000) throw new Error('The window has not come forward.');
    await sleep(1);
  }
  const inFrontAt = Date.now();
  await sleep(LINGER_MS);
  return { began, inFrontAt };
}
