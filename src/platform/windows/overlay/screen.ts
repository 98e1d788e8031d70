// What Windows tells of the monitors and the theme.
import type { Monitor, Point, Theme } from '../../scene.ts';
import { nativeRegistry } from '../registry-native.ts';
import { dword, ints, win32 } from '../win32.ts';
import { swapRedAndBlue } from './canvas.ts';

const MonitorFromRect = win32('user32', 'intptr_t MonitorFromRect(void *rect, uint32_t fallback)');
const GetMonitorInfoW = win32('user32', 'int GetMonitorInfoW(intptr_t monitor, void *info)');
const GetDpiForMonitor = win32('shcore', 'int GetDpiForMonitor(intptr_t monitor, int kind, void *x, void *y)');
const SystemParametersInfoW = win32(
  'user32',
  'int SystemParametersInfoW(uint32_t what, uint32_t size, void *value, uint32_t)',
);
const GetSysColor = win32('user32', 'uint32_t GetSysColor(int index)');

const [MONITOR_DEFAULTTONULL, MONITOR_DEFAULTTOPRIMARY] = [0, 1];
const MONITORINFO = { size: 40, workArea: 20 };
const [SPI_GETHIGHCONTRAST, HCF_HIGHCONTRASTON] = [0x42, 1];
const [COLOR_WINDOW, COLOR_WINDOWTEXT, COLOR_HIGHLIGHT, COLOR_HIGHLIGHTTEXT] = [5, 8, 13, 14];
const PERSONALIZE = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Themes\\Personalize';

/** Undefined where no monitor has that point. With no point, it is the main monitor. */
export function monitorAt(point?: Point): Monitor | undefined {
  const { x, y } = point ?? { x: 0, y: 0 };
  const monitor = MonitorFromRect(ints(x, y, x + 1, y + 1), point ? MONITOR_DEFAULTTONULL : MONITOR_DEFAULTTOPRIMARY);
  const [info, dpi] = [Buffer.concat([dword(MONITORINFO.size)], MONITORINFO.size), dword(96)];
  if (!GetMonitorInfoW(monitor, info)) return undefined;
  GetDpiForMonitor(monitor, 0, dpi, dword());
  const edge = (index: number): number => info.readInt32LE(MONITORINFO.workArea + 4 * index);
  const area = { x: edge(0), y: edge(1), width: edge(2) - edge(0), height: edge(3) - edge(1) };
  return { area, scale: dpi.readUInt32LE() / 96 };
}

export function currentTheme(): Theme {
  const contrast = ints(16, 0, 0, 0);
  SystemParametersInfoW(SPI_GETHIGHCONTRAST, contrast.length, contrast, 0);
  if (!(contrast.readUInt32LE(4) & HCF_HIGHCONTRASTON))
    return nativeRegistry.read(PERSONALIZE)?.values.AppsUseLightTheme === 0 ? 'dark' : 'light';
  const colour = (index: number): number => 0xff000000 + swapRedAndBlue(GetSysColor(index));
  return {
    window: colour(COLOR_WINDOW),
    text: colour(COLOR_WINDOWTEXT),
    highlight: colour(COLOR_HIGHLIGHT),
    highlightText: colour(COLOR_HIGHLIGHTTEXT),
  };
}
