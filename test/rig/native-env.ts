import { dirname, join } from 'node:path';
import which from 'which';

const systemVariables = /^(SystemRoot|SystemDrive|windir|ComSpec|PATHEXT|Program\w+|USERNAME|PROCESSOR_ARCHITECTURE)$/i;

/** On real Windows: the PowerShell that runs hooks, `powershell` (5.1) unless TEST_POWERSHELL says `pwsh` (7). */
export const nativePowerShell = (): string => which.sync(process.env.TEST_POWERSHELL ?? 'powershell');

/** On real Windows: what no program starts without. pwsh.exe is on the PATH only when it was chosen. */
export function nativeEnv(...folders: string[]): Record<string, string | undefined> {
  const system32 = join(process.env.SystemRoot!, 'System32');
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => systemVariables.test(name))),
    PATH: [...folders, dirname(process.execPath), dirname(nativePowerShell()), system32].join(';'),
  };
}
