// The icon in the notification area, and its menu.
import { paint } from '../../raster.ts';
import type { MenuItem, Shape } from '../../scene.ts';
import { type Handle, win32 } from '../win32.ts';
import { pointer, PostMessageW, WM } from './messages.ts';

const Shell_NotifyIconW = win32('shell32', 'int Shell_NotifyIconW(uint32_t verb, void *data)');
const CreateIcon = win32(
  'user32',
  'intptr_t CreateIcon(intptr_t, int width, int height, uint8_t planes, uint8_t bits, void *mask, void *pixels)',
);
const DestroyIcon = win32('user32', 'int DestroyIcon(intptr_t icon)');
const CreatePopupMenu = win32('user32', 'intptr_t CreatePopupMenu()');
const AppendMenuW = win32('user32', 'int AppendMenuW(intptr_t menu, uint32_t flags, intptr_t id, str16 label)');
const TrackPopupMenuEx = win32(
  'user32',
  'int TrackPopupMenuEx(intptr_t menu, uint32_t flags, int x, int y, intptr_t window, void *)',
);
const DestroyMenu = win32('user32', 'int DestroyMenu(intptr_t menu)');

const [NIM_ADD, NIM_MODIFY, NIM_DELETE, NIM_SETVERSION] = [0, 1, 2, 4];
const NOTIFYICONDATA = { size: 976, window: 8, flags: 20, message: 24, icon: 32, tip: 40, tipBytes: 254, version: 816 };
const MESSAGE_ICON_AND_TIP = 0x87;
const [MF_CHECKED, MF_POPUP, MF_SEPARATOR, TPM_RETURNCMD] = [8, 0x10, 0x800, 0x100];
const ICON_SIZE = 16;

function iconData(window: Handle): Buffer {
  const data = Buffer.alloc(NOTIFYICONDATA.size);
  data.writeUInt32LE(NOTIFYICONDATA.size);
  data.writeBigInt64LE(BigInt(window), NOTIFYICONDATA.window);
  return data;
}

/** `shapes` fill a square of 16. */
export function showTrayIcon(window: Handle, shapes: readonly Shape[], tip: string, scale: number): void {
  const size = Math.round(ICON_SIZE * scale);
  const pixels = new Uint32Array(size * size);
  paint(pixels, size, shapes, size / ICON_SIZE);
  const icon = CreateIcon(0, size, size, 1, 32, Buffer.alloc(size * size), Buffer.from(pixels.buffer));
  const data = iconData(window);
  data.writeUInt32LE(MESSAGE_ICON_AND_TIP, NOTIFYICONDATA.flags);
  data.writeUInt32LE(WM.TRAY, NOTIFYICONDATA.message);
  data.writeBigInt64LE(BigInt(icon), NOTIFYICONDATA.icon);
  data.write(tip, NOTIFYICONDATA.tip, NOTIFYICONDATA.tipBytes, 'utf16le');
  data.writeUInt32LE(4, NOTIFYICONDATA.version);
  if (!Shell_NotifyIconW(NIM_MODIFY, data) && Shell_NotifyIconW(NIM_ADD, data)) Shell_NotifyIconW(NIM_SETVERSION, data);
  DestroyIcon(icon);
}

export const removeTrayIcon = (window: Handle): unknown => Shell_NotifyIconW(NIM_DELETE, iconData(window));

/** Returns once the menu has closed. It closes on a click elsewhere only if `window` is in front. */
export function chooseFromMenu<Choice>(window: Handle, items: readonly MenuItem<Choice>[]): Choice | undefined {
  const choices: (Choice | undefined)[] = [];
  function build(own: readonly MenuItem<Choice>[]): Handle {
    const menu = CreatePopupMenu();
    for (const { label, isChecked, choice, items: inner } of own) {
      const flags = label === undefined ? MF_SEPARATOR : inner ? MF_POPUP : isChecked ? MF_CHECKED : 0;
      AppendMenuW(menu, flags, inner ? build(inner) : choices.push(choice), label?.replaceAll('&', '&&') ?? null);
    }
    return menu;
  }
  const [menu, { x, y }] = [build(items), pointer()];
  const chosen = TrackPopupMenuEx(menu, TPM_RETURNCMD, x, y, window, null);
  // Without a message after it, the next menu would close as it opens.
  PostMessageW(window, 0, 0, 0);
  DestroyMenu(menu);
  return choices[chosen - 1];
}
