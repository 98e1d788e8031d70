// Turns a scene into a window's pixels. Windows draws the text, and raster.ts the rest.
import { paint } from '../../raster.ts';
import { type Font, type Point, type Scene, scaled } from '../../scene.ts';
import { once } from '../../../system/once.ts';
import { type Handle, ints, memoryAt, win32 } from '../win32.ts';

const CreateCompatibleDC = win32('gdi32', 'intptr_t CreateCompatibleDC(intptr_t model)');
const CreateDIBSection = win32(
  'gdi32',
  'intptr_t CreateDIBSection(intptr_t dc, void *info, uint32_t usage, void *bits, intptr_t section, uint32_t offset)',
);
const CreateFontW = win32(
  'gdi32',
  'intptr_t CreateFontW(int height, int, int, int, int weight, int, int, int, int charset, int, int, int quality, int, str16 face)',
);
const SelectObject = win32('gdi32', 'intptr_t SelectObject(intptr_t dc, intptr_t object)');
const DeleteObject = win32('gdi32', 'int DeleteObject(intptr_t object)');
const SetBkMode = win32('gdi32', 'int SetBkMode(intptr_t dc, int mode)');
const SetTextColor = win32('gdi32', 'uint32_t SetTextColor(intptr_t dc, uint32_t colour)');
const GdiFlush = win32('gdi32', 'int GdiFlush()');
const DrawTextW = win32('user32', 'int DrawTextW(intptr_t dc, str16 text, int length, void *rect, uint32_t format)');
const UpdateLayeredWindow = win32(
  'user32',
  'int UpdateLayeredWindow(intptr_t window, intptr_t screen, void *at, void *size, intptr_t dc, void *from, uint32_t key, void *blend, uint32_t flags)',
);

const [DT_VCENTER, DT_SINGLELINE, DT_CALCRECT, DT_NOPREFIX] = [4, 0x20, 0x400, 0x800];
const ONE_LINE = DT_VCENTER | DT_SINGLELINE | DT_NOPREFIX;
const [TRANSPARENT, DEFAULT_CHARSET, ANTIALIASED_QUALITY, CLEARTYPE_QUALITY, ULW_ALPHA] = [1, 1, 4, 5, 2];
const PER_PIXEL_ALPHA = Buffer.of(0, 0, 255, 1);
const OPAQUE = 0xff000000;

const context = once(() => CreateCompatibleDC(0));
const fonts = new Map<string, { handle: Handle; widths: Map<string, number> }>();

/** Windows keeps colours as 0x00BBGGRR. */
export const swapRedAndBlue = (colour: number): number =>
  ((colour & 255) << 16) | (colour & 0xff00) | ((colour >> 16) & 255);

function fontFor({ face, size, weight }: Font, scale: number) {
  const key = `${face} ${size} ${weight} ${scale}`;
  if (!fonts.has(key)) {
    const quality = scale < 1.5 ? CLEARTYPE_QUALITY : ANTIALIASED_QUALITY;
    const height = -Math.round(size * scale);
    const handle = CreateFontW(height, 0, 0, 0, weight, 0, 0, 0, DEFAULT_CHARSET, 0, 0, quality, 0, face);
    fonts.set(key, { handle, widths: new Map() });
  }
  return fonts.get(key)!;
}

export function widthOf(character: string, font: Font, scale: number): number {
  const { handle, widths } = fontFor(font, scale);
  if (!widths.has(character)) {
    const rect = ints(0, 0, 0, 0);
    SelectObject(context(), handle);
    DrawTextW(context(), character, -1, rect, ONE_LINE | DT_CALCRECT);
    widths.set(character, rect.readInt32LE(8) / scale);
  }
  return widths.get(character)!;
}

export function draw(window: Handle, scene: Scene, at: Point, scale: number): void {
  const dc = context();
  const { width, height } = scaled({ x: 0, y: 0, ...scene }, scale);
  const address = Buffer.alloc(8);
  // A BITMAPINFOHEADER: the top row first, one plane, 32 bits.
  const bitmap = CreateDIBSection(dc, ints(40, width, -height, 1 | (32 << 16), 0, 0, 0, 0, 0, 0), 0, address, 0, 0);
  const previous = SelectObject(dc, bitmap);
  const pixels = new Uint32Array(memoryAt(address, width * height * 4));
  paint(pixels, width, scene.shapes, scale);

  SetBkMode(dc, TRANSPARENT);
  for (const { text, font, colour, ...label } of scene.labels) {
    const box = scaled(label.box, scale);
    SelectObject(dc, fontFor(font, scale).handle);
    SetTextColor(dc, swapRedAndBlue(colour));
    DrawTextW(dc, text, -1, ints(box.x, box.y, box.x + box.width, box.y + box.height), ONE_LINE);
    GdiFlush();
    // GDI clears the alpha of what it draws.
    for (let y = box.y; y < box.y + box.height; y++)
      for (let x = box.x; x < box.x + box.width; x++) pixels[y * width + x]! |= OPAQUE;
  }
  UpdateLayeredWindow(window, 0, ints(at.x, at.y), ints(width, height), dc, ints(0, 0), 0, PER_PIXEL_ALPHA, ULW_ALPHA);
  SelectObject(dc, previous);
  DeleteObject(bitmap);
}
