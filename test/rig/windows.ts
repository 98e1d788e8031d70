import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, win32 } from 'node:path';
import { connectDriver } from './driver.ts';
import { hookRunner, payload, type Payload, type Run } from './hooks.ts';
import { useNativeWindows } from './native-windows.ts';
import { endNotifier, notifierPid } from './notifier.ts';
import { packed } from './packed.ts';
import { isWindows, repoFile } from './paths.ts';
import { parseRegFile } from './registry.ts';
import type { Env, Result, RunOptions } from './run-program.cjs';
import { defer, type Scope } from './scope.ts';
import { parseToastLog, parseToastXml } from './toasts.ts';
import { waitFor } from './wait.ts';
import { startWine } from './wine.ts';

export type Windows = Awaited<ReturnType<typeof makeWindows>>;
export type Terminal = Awaited<ReturnType<Windows['openTerminal']>>;
/** A window as a screen reader finds it, with its middle on the screen. */
type ShownWindow = {
  window: number;
  pid: number;
  name: string;
  isVisible: boolean;
  x: number;
  y: number;
  children: ShownWindow[];
};

const terminalClass = 'CASCADIA_HOSTING_WINDOW_CLASS';

/**
 * A throwaway Windows user with a project named `shop`: under Wine, or on a Windows CI runner.
 * Its paths are Windows paths; `toHost` gives the one that `node:fs` can open.
 * With `recorder: false` the toast addon crashes as it loads. With `hasPwsh: false` Wine has only Windows PowerShell.
 * There is no island unless `island` is true.
 */
export async function makeWindows(
  scope: Scope,
  { recorder = true, hasPwsh = true, user = "민수 O'Neil & Co", island = false, screen = '800x600' } = {},
) {
  const machine = isWindows ? useNativeWindows(scope) : await startWine(scope, { user, recorder, hasPwsh, screen });
  const { toHost, toWindows, nodeExe } = machine;
  const scratch = win32.join(machine.root, 'scratch');
  const home = win32.join(machine.root, 'users', user);
  const project = win32.join(machine.root, 'work', 'shop');
  const packageFolder = win32.join(machine.root, 'npm', 'node_modules', 'toastbell');
  const env = {
    USERPROFILE: home,
    APPDATA: `${home}\\AppData\\Roaming`,
    LOCALAPPDATA: `${home}\\AppData\\Local`,
    TEMP: scratch,
    TMP: scratch,
  };
  const toastbellHome = `${env.LOCALAPPDATA}\\toastbell`;
  for (const folder of [project, `${home}\\Documents`, ...Object.values(env)])
    mkdirSync(toHost(folder), { recursive: true });
  // With no toastbell on the PATH, hints name the script.
  const shim = win32.join(machine.root, 'npm', 'toastbell.cmd');
  mkdirSync(toHost(win32.dirname(shim)), { recursive: true });
  writeFileSync(toHost(shim), `@node "${packageFolder}\\dist\\cli.cjs" %*\r\n`);
  if (isWindows) defer(scope, () => endNotifier(toastbellHome, { isForGood: true }));

  let files = 0;
  const scratchFile = (extension: string): string => win32.join(scratch, `${files++}${extension}`);

  async function openConsole(consoleEnv: Env = {}) {
    const mailbox = toHost(scratchFile('.mailbox'));
    mkdirSync(mailbox);
    const { pane, bells, log } = machine.startDriver(mailbox);
    const call = connectDriver(mailbox, log);
    const forDriver = ({ input = '', ...options }: RunOptions) => ({
      cwd: project,
      ...options,
      input: Buffer.from(input).toString('base64'),
      env: Object.fromEntries(
        Object.entries({
          ...env,
          TOASTBELL_ISLAND: island ? undefined : 'off',
          ...consoleEnv,
          WINEDEBUG: '-all',
          ...options.env,
        }).map(([name, value]) => [name, value ?? null]),
      ),
    });
    const run: Run = (program, args = [], options = {}) => call<Result>('run', program, args, forDriver(options));
    const api = {
      /** The parent of all that runs here, and so the agent's pid to a hook. */
      pid: await call<number>('pid'),
      run,
      hook: hookRunner(run, toHost(home), machine.powershell),
      toastbell(args: string[], options?: RunOptions) {
        if (!existsSync(toHost(packageFolder))) cpSync(packed(), toHost(packageFolder), { recursive: true });
        return run(nodeExe, [`${packageFolder}\\dist\\cli.cjs`, ...args], options);
      },
      /** Runs the body of an async function in a new node.exe, with `require` and `koffi`; gives what it returns. */
      async node<T = unknown>(body: string, options?: RunOptions): Promise<T> {
        const file = scratchFile('.cjs');
        writeFileSync(toHost(file), body);
        const { code, stderr } = await run(
          nodeExe,
          [toWindows(repoFile('test/rig/guest/evaluate.cjs')), file],
          options,
        );
        if (code !== 0) throw new Error(`node.exe exited with ${code}: ${stderr}`);
        return JSON.parse(readFileSync(toHost(`${file}.json`), 'utf8')).value;
      },
      bells,
      title: () => call<string>('title'),
      setTitle: (title: string) => call('setTitle', title),
    };
    const runOnConsole = (program: string, args: string[], options: RunOptions) =>
      call<number>('runOnConsole', program, args, forDriver(options));
    const startOnFiles = (program: string, args: string[], hostFolder: string) =>
      call('startOnFiles', program, args, forDriver({}), toWindows(hostFolder));
    return { api, call, pane, runOnConsole, startOnFiles, stop: () => writeFileSync(join(mailbox, 'stop'), '') };
  }

  const main = await openConsole();
  const processes = () => main.call<{ pid: number; parent: number; name: string }[]>('processes');
  const waitForExit = async (pid: number): Promise<void> => {
    await waitFor(async () => (await processes()).every((entry) => entry.pid !== pid), `process ${pid} to end`);
  };
  const toastCalls = () => parseToastLog(machine.toastLog());
  async function registry() {
    const file = scratchFile('.reg');
    const { code, stderr } = await main.api.run('reg.exe', ['export', 'HKCU', file, '/y']);
    if (code !== 0) throw new Error(`Cannot export the registry: ${stderr}`);
    return parseRegFile(readFileSync(toHost(file), 'utf16le'), machine.isCompared);
  }

  return {
    ...main.api,
    scope,
    home,
    project,
    toastbellHome,
    packageFolder,
    shim,
    nodeExe,
    /** The PowerShell that runs hooks. */
    powershell: machine.powershell,
    /** Under Wine this is windows-powershell.c; delete its `toHost` path for a machine without it. */
    windowsPowerShell: 'C:\\windows\\system32\\WindowsPowerShell\\v1.0\\powershell.exe',
    env,
    toHost,
    toWindows,
    payload: (name: string, overrides?: Payload) => payload(name, { cwd: project, ...overrides }),
    toastCalls,
    toasts: () => toastCalls().flatMap((call) => (call.verb === 'show' ? { ...call, ...parseToastXml(call.xml) } : [])),
    processes,
    waitForExit,
    kill: (pid: number) => main.call('kill', pid).then(() => waitForExit(pid)),
    notifierPid: () => notifierPid(toHost(toastbellHome)),
    frontWindow: () => main.call<number>('frontWindow'),
    windowsOfClass: (name: string) => main.call<ShownWindow[]>('windowsOfClass', name),
    onDisplay: (command: string) => machine.onDisplay!(command),
    registry,

    /** Runs the command registered for a URI's scheme, as a click on a toast does. */
    async click(uri: string) {
      const key = `HKCU\\Software\\Classes\\${uri.split(':')[0]}\\shell\\open\\command`;
      const command = (await registry())[key]?.[''];
      const [, program, args] = /^"([^"]+)" (.*)$/.exec(command?.replaceAll('%1', () => uri) ?? '') ?? [];
      if (!program) throw new Error(`${key} holds no quoted program with arguments: ${command}`);
      return main.api.run(program, [args!], { verbatim: true });
    },

    /**
     * A window with a console in it, in front. Windows Terminal's class owns the console's window, as the real one
     * does; a window of any other class is only that of an ancestor process, as with VS Code.
     */
    async openTerminal({ className = terminalClass, title = 'Terminal' } = {}) {
      const isTerminal = className === terminalClass;
      const { api, call, stop, ...rest } = await openConsole(isTerminal ? { WT_SESSION: crypto.randomUUID() } : {});
      const window = await call<number>('createWindow', className, title);
      if (isTerminal && !isWindows) await call('ownConsole', window);
      await call('raise', window);
      return {
        ...api,
        ...rest,
        window,
        raise: () => call('raise', window),
        /** From now on the window takes its console's title, as it does while that tab is selected. */
        showTab: () => call('showTab', window),
        /** Makes the user present. */
        touchKeyboard: () => call('touchKeyboard'),
        minimise: () => call('minimise', window),
        isMinimised: () => call<boolean>('isMinimised', window),
        close: () => (stop(), waitForExit(api.pid)),
      };
    },
  };
}

/** For a test that runs once with each: its name, and the options of `makeWindows`. */
export const bothShells = Object.entries({ 'PowerShell 7': {}, 'Windows PowerShell': { hasPwsh: false } });
