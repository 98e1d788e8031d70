// Window messages, and the input that they stand for.
import type { Input, Key, Point } from '../../scene.ts';
import { type Handle, ints, win32 } from '../win32.ts';

export const PostMessageW = win32(
  'user32',
  'int PostMessageW(intptr_t window, uint32_t message, intptr_t w, intptr_t l)',
);
const GetCursorPos = win32('user32', 'int GetCursorPos(void *point)');
const GetMessagePos = win32('user32', 'int GetMessagePos()');
const GetKeyState = win32('user32', 'int16_t GetKeyState(int key)');

export const WM = {
  ACTIVATE: 0x6,
  CLOSE: 0x10,
  SYSCOLORCHANGE: 0x15,
  SETTINGCHANGE: 0x1a,
  MOUSEACTIVATE: 0x21,
  CONTEXTMENU: 0x7b,
  DISPLAYCHANGE: 0x7e,
  NCHITTEST: 0x84,
  BUTTON_CLICK: 0xf5,
  KEYDOWN: 0x100,
  TIMER: 0x113,
  MOUSEMOVE: 0x200,
  LBUTTONDOWN: 0x201,
  LBUTTONUP: 0x202,
  RBUTTONUP: 0x205,
  MOUSEWHEEL: 0x20a,
  CAPTURECHANGED: 0x215,
  MOUSELEAVE: 0x2a3,
  DPICHANGED: 0x2e0,
  HOTKEY: 0x312,
  // These three are our own.
  WAKE: 0x8001,
  TRAY: 0x8002,
  APPBAR: 0x8003,
};

const [VK_TAB, VK_SHIFT, VK_F1] = [0x9, 0x10, 0x70];
const KEYS: Readonly<Record<number, Key>> = {
  0x0d: 'enter',
  0x1b: 'escape',
  0x20: 'enter',
  0x25: 'previous',
  0x26: 'up',
  0x27: 'next',
  0x28: 'down',
};
const MODIFIERS: Readonly<Record<string, number>> = { ALT: 1, CTRL: 2, SHIFT: 4, WIN: 8 };
const [WHEEL_NOTCH, WAS_DOWN, NIN_SELECT, NIN_KEYSELECT] = [120, 1 << 30, 0x400, 0x401];

/** Any thread may call this. */
export const wake = (window: Handle): unknown => PostMessageW(window, WM.WAKE, 0, 0);

export function pointer(): Point {
  const point = ints(0, 0);
  GetCursorPos(point);
  return { x: point.readInt32LE(0), y: point.readInt32LE(4) };
}

/** Where the pointer was at the time of the message. */
function messagePoint(): Point {
  const both = GetMessagePos();
  return { x: (both << 16) >> 16, y: both >> 16 };
}

export function inputOf(message: number, word: number, long: number): Input | undefined {
  switch (message) {
    case WM.MOUSEMOVE:
      return { type: 'move', at: messagePoint() };
    case WM.LBUTTONDOWN:
      return { type: 'down', at: messagePoint() };
    case WM.LBUTTONUP:
      return { type: 'up', at: messagePoint() };
    case WM.CAPTURECHANGED:
      return { type: 'cancel' };
    case WM.MOUSELEAVE:
      return { type: 'leave' };
    case WM.MOUSEWHEEL:
      return { type: 'wheel', rows: -(word >> 16) / WHEEL_NOTCH };
    case WM.KEYDOWN: {
      const key = word === VK_TAB ? (GetKeyState(VK_SHIFT) < 0 ? 'previous' : 'next') : KEYS[word];
      // Enter that is held would act again, and then type into the tab that it has raised.
      if (key === 'enter' && long & WAS_DOWN) return undefined;
      return key && { type: 'key', key };
    }
    case WM.HOTKEY:
      return { type: 'summon' };
    case WM.TRAY:
      // The taskbar tells of Enter twice, so the icon only ever opens the list.
      return [NIN_SELECT, NIN_KEYSELECT].includes(long & 0xffff) ? { type: 'open' } : undefined;
    case WM.ACTIVATE:
      return word & 0xffff ? undefined : { type: 'blur' };
    case WM.TIMER:
    case WM.APPBAR:
    case WM.DISPLAYCHANGE:
    case WM.DPICHANGED:
    case WM.SETTINGCHANGE:
    case WM.SYSCOLORCHANGE:
      return { type: 'refresh' };
  }
  return undefined;
}

/** The modifiers and the virtual key of a hotkey such as "Win+Alt+A". */
export function hotkeyCodes(hotkey: string): [modifiers: number, key: number] {
  const names = hotkey.toUpperCase().split(/ *\+ */);
  const key = names.pop()!;
  const code = key === 'SPACE' ? 0x20 : key.length > 1 ? VK_F1 + Number(key.slice(1)) - 1 : key.charCodeAt(0);
  return [names.reduce((all, name) => all | MODIFIERS[name]!, 0), code];
}
