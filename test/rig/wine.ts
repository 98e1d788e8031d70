import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Machine } from './machine.ts';
import { repoFile, rigFile } from './paths.ts';
import { tempFolder, type Scope } from './scope.ts';
import { shellQuote, startTmux } from './tmux.ts';
import { waitFor } from './wait.ts';

const nodeFolder = 'C:\\Program Files\\nodejs';
const powershellFolder = 'C:\\Program Files\\PowerShell\\7';
const windowsPowerShellFolder = 'C:\\windows\\system32\\WindowsPowerShell\\v1.0';

// Debian's Wine has no preloader, so a heap placed at random sometimes covers the page that Windows keeps at
// 0x7ffe0000, and that process never starts. Every child inherits the fixed layout.
const WINE = 'setarch --addr-no-randomize wine';

/** A Wine prefix with its own server, display, process ids and (lack of a) network. */
export async function startWine(
  scope: Scope,
  { user, recorder, hasPwsh, screen }: { user: string; recorder: boolean; hasPwsh: boolean; screen: string },
): Promise<Machine> {
  const prefix = tempFolder(scope);
  const drive = join(prefix, 'drive_c');
  const toHost = (path: string): string => {
    const [, letter, rest] = /^([CZ]):(.*)/is.exec(path) ?? [];
    if (!letter) throw new Error(`${path} is not a full path on C: or Z:`);
    return join(letter.toUpperCase() === 'C' ? drive : '/', rest!.replaceAll('\\', '/'));
  };
  const toWindows = (path: string): string =>
    (path.startsWith(drive) ? `C:/${relative(drive, path)}` : `Z:${path}`).replaceAll('/', '\\');

  copyTemplate(prefix);
  symlinkSync(rigFile('windows'), toHost(nodeFolder));
  mkdirSync(join(toHost(powershellFolder), '..'));
  if (hasPwsh) symlinkSync(rigFile('windows/powershell'), toHost(powershellFolder));
  replacePowerShellStub(toHost(windowsPowerShellFolder));
  if (recorder) symlinkSync(rigFile('recorder/toast-recorder.dll'), join(drive, 'toast-recorder.dll'));
  writeFileSync(join(drive, 'toasts.log'), '');

  const env = {
    PATH: '/usr/bin:/bin',
    LANG: 'C.UTF-8',
    HOME: prefix,
    TMPDIR: prefix,
    XDG_CACHE_HOME: rigFile('cache'),
    USER: user,
    DISPLAY: ':77',
    WINEPREFIX: prefix,
    WINEPATH: `${nodeFolder};${powershellFolder};C:\\npm`,
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: 'powershell.exe=n;winemenubuilder.exe=',
    POWERSHELL_TELEMETRY_OPTOUT: '1',
  };
  const tmux = await startTmux(scope, env, { ownProcesses: true });
  // Only an abstract socket, which belongs to this network, so that every prefix can use the same display number.
  const display = tmux.open(`exec Xvfb :77 -displayfd 1 -nolisten unix -nolisten tcp -noreset -screen 0 ${screen}x24`);
  await waitFor(
    () => /^77$/m.test(display.screen()),
    () => `Xvfb:\n${display.screen()}`,
  );

  return {
    root: 'C:\\',
    nodeExe: `${nodeFolder}\\node.exe`,
    powershell: hasPwsh ? `${powershellFolder}\\pwsh.exe` : `${windowsPowerShellFolder}\\powershell.exe`,
    toHost,
    toWindows,
    startDriver(mailbox) {
      const logFile = join(mailbox, 'stderr');
      writeFileSync(logFile, '');
      const args = [`${nodeFolder}\\node.exe`, toWindows(repoFile('test/rig/guest/driver.cjs')), toWindows(mailbox)];
      // Wine's console passes no BEL on, but its trace shows each write.
      const pane = tmux.open(`cd ${shellQuote(drive)}; unset TMUX TMUX_PANE TERM_PROGRAM TERM_PROGRAM_VERSION
        WINEDEBUG=-all,trace+console exec ${WINE} ${args.map(shellQuote).join(' ')} 2>>${shellQuote(logFile)}`);
      const log = (): string => readFileSync(logFile, 'utf8');
      return {
        pane,
        bells: () => log().split('write_console L"\\0007"').length - 1,
        log: () => log().replaceAll(/^.*:trace:console:.*\n/gm, ''),
      };
    },
    async onDisplay(command) {
      const pane = tmux.open(`${command}\necho "status $?"`);
      const [, status] = await waitFor(() => /status (\d+)/.exec(pane.screen()), command);
      if (status !== '0') throw new Error(`${command}: ${pane.screen()}`);
      pane.close();
    },
    toastLog: () => readFileSync(join(drive, 'toasts.log'), 'utf8'),
    isCompared: (key) => !/^HKCU\\(Console|Software\\Wine)\b|\\Explorer\\Shell Folders/.test(key),
  };
}

/** The 600 MB of system files become links to the template; only the registry is copied. */
function copyTemplate(prefix: string): void {
  execFileSync('cp', ['-as', `${rigFile('prefix')}/.`, prefix]);
  const copied = [
    'system.reg',
    'user.reg',
    'userdef.reg',
    'dosdevices',
    'drive_c/windows/win.ini',
    'drive_c/windows/system.ini',
  ];
  for (const name of copied) rmSync(join(prefix, name), { recursive: true });
  execFileSync('cp', ['-a', '--parents', ...copied, prefix], { cwd: rigFile('prefix') });
}

/** Wine's powershell.exe does nothing, so windows-powershell.c takes its place, with PowerShell 7 behind it. */
function replacePowerShellStub(folder: string): void {
  execFileSync('cp', ['-as', `${rigFile('windows/powershell')}/.`, join(folder, 'engine')]);
  renameSync(join(folder, 'engine/pwsh.exe'), join(folder, 'engine/powershell.exe'));
  rmSync(join(folder, 'powershell.exe'));
  symlinkSync(rigFile('powershell/powershell.exe'), join(folder, 'powershell.exe'));
}
