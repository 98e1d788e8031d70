import { attempt } from '../../system/errors.ts';
import { nativeRegistry } from './registry-native.ts';
import { toolRegistry } from './registry-tool.ts';
import type { KeyContents, Registry, RegistryValues } from './registry-types.ts';
import { addonLoaded } from './win32.ts';

export type { RegistryValues };

const registry = (): Registry => (addonLoaded() ? nativeRegistry : toolRegistry);

// A key is named like "HKCU\Software\Classes". The name of its default value is "".
export const keyExists = (key: string): boolean => registry().exists(key);
export const readKey = (key: string): KeyContents | undefined => registry().read(key);
export const writeValues = (key: string, values: RegistryValues): void => registry().write(key, values);

/** Deletes the key with all below it. */
export function deleteKey(key: string): void {
  if (keyExists(key)) registry().delete(key);
}

// For settings that have a default, which also serves where the registry cannot be read. No change may rest on these.
export const subkeys = (key: string): string[] => attempt(() => readKey(key))?.subkeys ?? [];
export const readValue = (key: string, name: string): string | number | undefined =>
  attempt(() => readKey(key))?.values[name];
