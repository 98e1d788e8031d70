import { nativeRegistry } from './registry-native.ts';
import { toolRegistry } from './registry-tool.ts';
import type { Registry, RegistryValues } from './registry-types.ts';
import { hasWin32 } from './win32.ts';

export type { RegistryValues };

const registry = (): Registry => (hasWin32() ? nativeRegistry : toolRegistry);

// A key is named like "HKCU\Software\Classes". The name of its default value is "".
export const keyExists = (key: string): boolean => registry().read(key) !== undefined;
export const subkeys = (key: string): string[] => registry().read(key)?.subkeys ?? [];
export const valueNames = (key: string): string[] => Object.keys(registry().read(key)?.values ?? {});
export const readValue = (key: string, name: string): string | number | undefined => registry().read(key)?.values[name];
export const writeValues = (key: string, values: RegistryValues): void => registry().write(key, values);

/** Deletes the key with all below it. */
export function deleteKey(key: string): void {
  if (keyExists(key)) registry().delete(key);
}
