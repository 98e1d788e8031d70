import { isNewer } from '../../system/package.ts';
import { dword, addonLoaded, win32 } from './win32.ts';

const GetPackagesByPackageFamily = win32(
  'kernel32',
  'int GetPackagesByPackageFamily(str16 family, void *count, void *names, void *capacity, void *text)',
);
const MOST_PACKAGES = 32;
const LONGEST_NAME = 128;

/** The newest installed version of a Store package, where Windows tells. */
export function packageVersion(family: string): string | undefined {
  if (!addonLoaded()) return undefined;
  const capacity = MOST_PACKAGES * LONGEST_NAME;
  const [pointers, text] = [Buffer.alloc(MOST_PACKAGES * 8), Buffer.alloc(capacity * 2)];
  if (GetPackagesByPackageFamily(family, dword(MOST_PACKAGES), pointers, dword(capacity), text) !== 0) return undefined;
  const versions = text.toString('utf16le').match(/(?<=_)\d+(\.\d+){3}(?=_)/g) ?? [];
  return versions.toSorted((a, b) => (isNewer(a, b) ? -1 : 1))[0];
}
