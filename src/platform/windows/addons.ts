import { packageFile } from '../../system/package.ts';

/** Throws where Windows blocks the addon, or where there is none for this processor. */
export function loadAddon(name: 'koffi' | 'toast'): unknown {
  const addon = { exports: {} };
  process.dlopen(addon, packageFile('dist', 'addons', process.arch, `${name}.node`));
  return addon.exports;
}
