// Messages say `Run "toastbell install"`, but after `npm start` or `npx` the user's shell has no such command.
import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import which from 'which';
import { quoteForSh } from '../system/sh.ts';
import { quoteForPowerShell } from '../platform/windows/shells.ts';
import { platform } from '../platform/platform.ts';

/** A command in quotes or, where it has quotes of its own, after a colon or a semicolon. */
const HINT = /(?<=^|\s)"toastbell( [a-z][^"\n]*)"(?=[.,;:]?(?:\s|$))|(?<=[:;] )toastbell( [a-z ]+"[^"\n]*")/g;

let command: string | undefined;

/** Makes the hints in toastbell's own sentences fit to paste. Not for an agent's or the user's text. */
export const spellHints = (text: string): string =>
  text.replace(HINT, (hint, quoted?: string, bare?: string) => {
    // A message may quote what the user has typed.
    if (process.argv.includes(`toastbell${quoted}`)) return hint;
    command ??= ownCommand();
    const quote = bare ? '' : command.includes('"') ? '`' : '"';
    return `${quote}${command}${quoted ?? bare}${quote}`;
  });

function ownCommand(): string {
  const shim = findInShell('toastbell');
  // PowerShell prefers npm's script, which its default policy then refuses.
  if (shim) return platform.windows && existsSync(join(dirname(shim), 'toastbell.ps1')) ? 'toastbell.cmd' : 'toastbell';
  const [node, script] = [findInShell('node') ? 'node' : process.execPath, process.argv[1]!];
  return platform.windows ? windowsCommand(node, script) : `${quoteForSh(node)} ${quoteForSh(script)}`;
}

/** npm and npx add folders to the PATH that are gone when they end. */
function findInShell(program: string): string | null {
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => !/node_modules[\\/]\.bin$/.test(folder));
  return which.sync(program, { nothrow: true, path: folders.join(delimiter) || delimiter, pathExt: '.EXE;.CMD' });
}

/** npm's shims hide which shell is the user's, so where it can be this is one line that suits PowerShell and cmd. */
function windowsCommand(node: string, script: string): string {
  const ancestors = platform.windows!.programsFrom(process.ppid);
  const caller = ancestors.find((program) => !['node.exe', 'cmd.exe'].includes(program)) ?? '';
  // The Linux side has passed the command on, and no Windows path would run in its shell.
  if (caller.startsWith('wsl')) return 'toastbell';
  if (/[$`%\u201C-\u201E]/.test(node + script) && /^(powershell|pwsh)/.test(caller))
    return `& ${quoteForPowerShell(node)} ${quoteForPowerShell(script)}`;
  // To PowerShell, a line that starts with a quote is only text.
  return `${node.replace(/(?<=\\).+/, '"$&"')} "${script}"`;
}
