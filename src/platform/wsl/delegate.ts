import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { readWindowsCopy } from './windows-copy.ts';
import { windowsFolders } from './windows-side.ts';

/** The board, the snooze and the settings are kept where the toasts are shown. */
const WINDOWS_COMMANDS = new Set(['sessions', 'focus', 'dismiss', 'mute', 'snooze', 'config', 'settings']);

/** In WSL, has the Windows side run such a command. Returns its exit code, or undefined where this side must do. */
export function runOnWindows(args: readonly string[]): number | undefined {
  const copy = WINDOWS_COMMANDS.has(args[0] ?? '') ? readWindowsCopy() : undefined;
  if (!copy || !windowsFolders()) return undefined;
  return (
    spawnSync(copy.node, [`${copy.bin}\\toastbell.cjs`, ...args], { cwd: dirname(copy.node), stdio: 'inherit' })
      .status ?? undefined
  );
}
