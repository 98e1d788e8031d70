import { existsSync } from 'node:fs';
import { binFile } from '../../system/home.ts';
import { installedNode } from '../../platform/runtime.ts';
import { readValue } from '../../platform/windows/registry.ts';
import { systemFile } from '../../platform/windows/win32.ts';

export interface LaunchCommand {
  readonly program: string;
  readonly args: string;
  readonly hasConsole: boolean;
}

/** How Windows is to start a script of bin/. node.exe opens a console window, so it is the second choice. */
export function launchCommand(script: string, argument: string): LaunchCommand {
  if (!hasScriptHost()) return { program: installedNode(), args: `"${binFile(script)}" ${argument}`, hasConsole: true };
  // The launcher tells the script by its argument. Editors often claim .js, hence //E.
  const args = `//B "${binFile('launcher.js')}" //E:JScript ${argument}`;
  return { program: systemFile('wscript.exe'), args, hasConsole: false };
}

function hasScriptHost(): boolean {
  const isOff = (root: string): boolean =>
    String(readValue(`${root}\\Software\\Microsoft\\Windows Script Host\\Settings`, 'Enabled')) === '0';
  return existsSync(systemFile('wscript.exe')) && !isOff('HKCU') && !isOff('HKLM');
}
