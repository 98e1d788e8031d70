import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';
import { win32 } from 'node:path';
import { systemFile } from './windows/win32.ts';

type CommandLine = readonly [program: string, ...args: string[]];

/** The ways to show an address, the best first. */
export function browserCommands(address: string, platform: NodeJS.Platform, env: NodeJS.ProcessEnv): CommandLine[] {
  // Other users of a Mac can read a command line, but not the environment.
  if (platform === 'darwin') return [['osascript', '-e', 'open location (system attribute "TOASTBELL_ADDRESS")']];
  if (platform !== 'win32') return [['xdg-open', address]];
  const edges = ['ProgramFiles(x86)', 'ProgramFiles', 'LOCALAPPDATA']
    .flatMap((name) => env[name] || [])
    .map((root) => win32.join(root, 'Microsoft\\Edge\\Application\\msedge.exe'));
  return [
    ...edges.map((edge): CommandLine => [edge, `--app=${address}`, '--window-size=1080,780']),
    [systemFile('rundll32.exe'), 'url.dll,FileProtocolHandler', address],
  ];
}

/** False where none could be started. */
export async function openBrowser(address: string): Promise<boolean> {
  for (const [program, ...args] of browserCommands(address, process.platform, process.env)) {
    try {
      // The browser outlives this process, and would keep its working folder from being removed.
      const browser = spawn(program, args, {
        cwd: homedir(),
        // Whatever the browser starts would inherit it, so only the command that reads it gets it.
        env: args.some((arg) => arg.includes(address)) ? process.env : { ...process.env, TOASTBELL_ADDRESS: address },
        detached: true,
        stdio: 'ignore',
      });
      browser.unref();
      await once(browser, 'spawn');
      return true;
    } catch {
      continue;
    }
  }
  return false;
}
