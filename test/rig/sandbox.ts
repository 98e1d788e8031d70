import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hookRunner, payload, type Payload, type Run } from './hooks.ts';
import { nativeEnv, nativePowerShell } from './native-env.ts';
import { isThrowawayWindows } from './needs.ts';
import { startNotificationServer } from './notification-server.ts';
import { endNotifier, notifierPid } from './notifier.ts';
import { isWindows, repoFile } from './paths.ts';
import { runProgram, type Env, type RunOptions } from './run-program.cjs';
import { defer, tempFolder, type Scope } from './scope.ts';

export type Sandbox = ReturnType<typeof makeSandbox>;

/** A throwaway user on this platform, with a project named `shop`. */
export function makeSandbox(scope: Scope) {
  const root = tempFolder(scope);
  const folder = (name: string): string => {
    mkdirSync(join(root, name));
    return join(root, name);
  };
  const [home, project, bin, temp] = [folder('home'), folder('shop'), folder('bin'), folder('tmp')];
  const toastbellHome = join(home, 'toastbell');
  defer(scope, () => endNotifier(toastbellHome, { isForGood: true }));

  const env: Env = {
    ...(isWindows ? nativeEnv(bin) : { PATH: `${bin}:/usr/bin:/bin`, LANG: 'C.UTF-8' }),
    HOME: home,
    USERPROFILE: home,
    APPDATA: join(home, 'AppData', 'Roaming'),
    LOCALAPPDATA: join(home, 'AppData', 'Local'),
    TMPDIR: temp,
    TEMP: temp,
    TOASTBELL_HOME: toastbellHome,
    GEMINI_CLI_HOME: home,
  };

  const callsOf = (name: string): string => join(root, `${name}.calls`);
  /** Puts a program on the PATH (not on Windows) that records its arguments, then runs a line of sh. */
  const fakeProgram = (name: string, script = ''): void => {
    const record = `printf '%s\\0' "$@" '${endOfCall}' >>'${callsOf(name)}'`;
    writeFileSync(callsOf(name), '', { flag: 'a' });
    writeFileSync(join(bin, name), `#!/bin/sh\n${record}\n${script}\n`, { mode: 0o755 });
  };
  /** The arguments of each call of a fake program so far. */
  const calls = (name: string): string[][] =>
    readFileSync(callsOf(name), 'utf8')
      .split(`${endOfCall}\0`)
      .slice(0, -1)
      .map((call) => call.split('\0').slice(0, -1));

  const server = startNotificationServer(scope, join(root, 'notifications'));
  if (process.platform === 'linux') env.DBUS_SESSION_BUS_ADDRESS = server.address;
  for (const name of ['osascript', 'afplay', 'paplay']) fakeProgram(name);
  if (!isWindows) symlinkSync(process.execPath, join(bin, 'node'));
  // With no toastbell on the PATH, hints name the script.
  const cli = `"${process.execPath}" "${repoFile('dist/cli.cjs')}"`;
  if (isWindows) writeFileSync(join(bin, 'toastbell.cmd'), `@${cli} %*\r\n`);
  else writeFileSync(join(bin, 'toastbell'), `#!/bin/sh\nexec ${cli} "$@"\n`, { mode: 0o755 });

  const run: Run = (program, args = [], options = {}) =>
    runProgram(program, args, { cwd: project, ...options, env: { ...env, ...options.env } });

  return {
    scope,
    root,
    home,
    project,
    bin,
    toastbellHome,
    env,
    run,
    fakeProgram,
    calls,
    toastbell(args: string[], options?: RunOptions) {
      if (isWindows && !isThrowawayWindows && changesRegistry(args)) {
        throw new Error(`"toastbell ${args.join(' ')}" would change your registry. Give the test needs('install').`);
      }
      return run(process.execPath, [repoFile('dist/cli.cjs'), ...args], options);
    },
    hook: hookRunner(run, home, isWindows ? nativePowerShell() : undefined),
    payload: (name: string, overrides?: Payload) => payload(name, { cwd: project, ...overrides }),
    server,
    notifications: server.notifications,
    notifierPid: () => notifierPid(toastbellHome),
    endNotifier: () => endNotifier(toastbellHome),
  };
}

const endOfCall = '<end of call>';

const changesRegistry = (args: string[]): boolean =>
  args.some((arg) => ['install', 'uninstall', '--fix'].includes(arg)) && !args.includes('--dry-run');
