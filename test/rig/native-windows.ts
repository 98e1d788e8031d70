import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Machine } from './machine.ts';
import { nativeEnv, nativePowerShell } from './native-env.ts';
import { isThrowawayWindows } from './needs.ts';
import { repoFile } from './paths.ts';
import { defer, tempFolder, type Scope } from './scope.ts';

/** A Windows CI runner itself. Files are private to the test, but the registry is the runner's own. */
export function useNativeWindows(scope: Scope): Machine {
  if (!isThrowawayWindows) throw new Error("This test would change your registry. Give it needs('windows').");
  const root = tempFolder(scope);
  return {
    root,
    nodeExe: process.execPath,
    powershell: nativePowerShell(),
    toHost: (path) => path,
    toWindows: (path) => path,
    startDriver(mailbox) {
      // With these options Windows gives the driver a console of its own, with no window.
      const driver = spawn(process.execPath, [repoFile('test/rig/guest/driver.cjs'), mailbox], {
        env: nativeEnv(`${root}\\npm`),
        stdio: ['ignore', 'ignore', 'pipe'],
        windowsHide: true,
      });
      const exited = once(driver, 'exit');
      defer(scope, () => (driver.kill(), exited));
      let log = '';
      driver.stderr.on('data', (text) => (log += text));
      return { bells: wineOnly, log: () => log };
    },
    toastLog: wineOnly,
    // Windows writes to the rest of HKCU all the time.
    isCompared: (key) =>
      /^HKCU\\(Environment|Software\\(Classes|Microsoft\\Windows\\CurrentVersion\\Uninstall)\\(?!Local Settings).*toastbell)/i.test(
        key,
      ),
  };
}

function wineOnly(): never {
  throw new Error("Toasts and bells are recorded only under Wine. Give the test needs('wine').");
}
