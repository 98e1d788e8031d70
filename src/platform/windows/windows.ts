import { dword, type Handle, readText, win32 } from './win32.ts';

const GetAncestor = win32('user32', 'intptr_t GetAncestor(intptr_t window, uint32_t kind)');
const GetClassNameW = win32('user32', 'int GetClassNameW(intptr_t window, void *name, int capacity)');
const GetWindowTextW = win32('user32', 'int GetWindowTextW(intptr_t window, void *text, int capacity)');
const GetWindowThreadProcessId = win32('user32', 'uint32_t GetWindowThreadProcessId(intptr_t window, void *pid)');
const FindWindowExW = win32(
  'user32',
  'intptr_t FindWindowExW(intptr_t parent, intptr_t after, str16 kind, str16 name)',
);
const IsWindowVisible = win32('user32', 'int IsWindowVisible(intptr_t window)');
const IsIconic = win32('user32', 'int IsIconic(intptr_t window)');
const IsHungAppWindow = win32('user32', 'int IsHungAppWindow(intptr_t window)');
const ShowWindow = win32('user32', 'int ShowWindow(intptr_t window, int how)');
const SetForegroundWindow = win32('user32', 'int SetForegroundWindow(intptr_t window)');
const BringWindowToTop = win32('user32', 'int BringWindowToTop(intptr_t window)');
const AttachThreadInput = win32('user32', 'int AttachThreadInput(uint32_t from, uint32_t to, int attach)');
const SendMessageTimeoutW = win32(
  'user32',
  'intptr_t SendMessageTimeoutW(intptr_t window, uint32_t message, intptr_t w, intptr_t l, uint32_t flags, uint32_t ms, void *result)',
);
const SendInput = win32('user32', 'uint32_t SendInput(uint32_t count, void *inputs, int size)');
const GetCurrentThreadId = win32('kernel32', 'uint32_t GetCurrentThreadId()');

const GA_ROOTOWNER = 3;
const SW_RESTORE = 9;
const [WM_NULL, WM_SYSCOMMAND] = [0, 0x112];
const SC_RESTORE = 0xf120;
const SMTO_ABORTIFHUNG = 2;
/** The notifier does nothing else meanwhile. */
const LONGEST_ANSWER_MS = 700;

export const frontWindow: () => Handle = win32('user32', 'intptr_t GetForegroundWindow()');
export const rootOwner = (window: Handle): Handle => GetAncestor(window, GA_ROOTOWNER);
export const isVisible = (window: Handle): boolean => IsWindowVisible(window) !== 0;
export const titleOf = (window: Handle): string => readText((text, capacity) => GetWindowTextW(window, text, capacity));

/** Empty once the window is gone. */
export const classOf = (window: Handle): string => readText((name, capacity) => GetClassNameW(window, name, capacity));

export function processOf(window: Handle): number {
  const pid = dword();
  GetWindowThreadProcessId(window, pid);
  return pid.readUInt32LE();
}

/** Visible top-level windows, frontmost first. */
export function visibleWindows(): Handle[] {
  const windows = new Set<Handle>();
  // Windows may change their order meanwhile, and lead the walk in a circle.
  for (let next = FindWindowExW(0, 0, null, null); next && !windows.has(next);) {
    windows.add(next);
    next = FindWindowExW(0, next, null, null);
  }
  return [...windows].filter(isVisible);
}

export function bringToFront(window: Handle): boolean {
  // Restoring a window that is not minimised would un-maximise it.
  if (IsIconic(window)) ShowWindow(window, SW_RESTORE);
  // An elevated window takes only this way, which would also end Windows Terminal's full screen.
  if (IsIconic(window)) send(window, WM_SYSCOMMAND, SC_RESTORE);
  if (frontWindow() === window) return true;
  pressNoKey();
  SetForegroundWindow(window);
  if (hasComeForward(window)) return true;
  const front = frontWindow();
  if (IsHungAppWindow(front)) return false;

  const threads = [GetCurrentThreadId(), GetWindowThreadProcessId(front, null)];
  AttachThreadInput(...threads, 1);
  BringWindowToTop(window);
  SetForegroundWindow(window);
  AttachThreadInput(...threads, 0);
  return hasComeForward(window);
}

/** Another program's window comes forward only as it next reads its messages, which an empty one waits for. */
function hasComeForward(window: Handle): boolean {
  send(window, WM_NULL);
  return frontWindow() === window;
}

const send = (window: Handle, message: number, word = 0): number =>
  SendMessageTimeoutW(window, message, word, 0, SMTO_ABORTIFHUNG, LONGEST_ANSWER_MS, null);

const INPUT = { size: 40, keyFlags: 12 };
const INPUT_KEYBOARD = 1;
const KEYEVENTF_KEYUP = 2;

/** Windows gives the foreground to the process that made the last input. Virtual key 0 is input that types nothing. */
function pressNoKey(): void {
  const inputs = Buffer.alloc(2 * INPUT.size);
  inputs.writeUInt32LE(INPUT_KEYBOARD, 0);
  inputs.writeUInt32LE(INPUT_KEYBOARD, INPUT.size);
  inputs.writeUInt32LE(KEYEVENTF_KEYUP, INPUT.size + INPUT.keyFlags);
  SendInput(2, inputs, INPUT.size);
}
