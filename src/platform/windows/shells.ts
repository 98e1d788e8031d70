import { systemFile } from './win32.ts';

export const windowsPowerShell = (): string => systemFile('WindowsPowerShell', 'v1.0', 'powershell.exe');

/** PowerShell also takes the typographic single quotes for quotes. */
export const quoteForPowerShell = (text: string): string => `'${text.replace(/['\u2018-\u201B]/g, '$&$&')}'`;

/** Windows PowerShell cannot load its own modules with the module path of PowerShell 7. */
export const withoutModulePath = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(env).filter(([name]) => name.toLowerCase() !== 'psmodulepath'));

/** Fills in each %NAME%. As in Windows, an unknown one stays as written. */
export const expandVariables = (text: string): string =>
  text.replace(/%([^%]+)%/g, (whole, name: string) => process.env[name] ?? whole);
