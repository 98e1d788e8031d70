// The command lines that agents run. Each prints nothing and exits 0, also when toastbell's files are gone.
import which from 'which';
import type { Config } from '../config/schema.ts';
import { UserError } from '../errors.ts';
import { binFile, isWindows } from '../home.ts';
import { quoteForPowerShell, windowsPowerShell } from '../windows/shells.ts';
import type { Invocation } from './agent.ts';

/** Each further extension would cost a look into every folder of the PATH. */
const find = (program: string): string | null => which.sync(program, { nothrow: true, pathExt: '.EXE;.CMD' });

export const isOnPath = (program: string): boolean => find(program) !== null;

/** For PowerShell on Windows, and for any shell elsewhere. */
export function hookCommand(agent: string, event: string, form: Config['install.hook']): string {
  const args = `${agent} ${event}`;
  if (!isWindows) return `/bin/sh ${shellPath(binFile('hook.sh'))} ${args} $PPID >/dev/null 2>&1; exit 0`;

  const [script, node, entry] = ['hook.ps1', 'node.exe', 'hook.cjs'].map((name) => powerShellPath(binFile(name)));
  const throughNode = `try { $null = & ${node} ${entry} ${args} $LASTEXITCODE 2>&1 } catch {}`;
  if (form === 'node') return `${throughNode}; exit 0`;
  const throughScript =
    form === 'inline'
      ? `[System.Environment]::SetEnvironmentVariable('PSExecutionPolicyPreference','Bypass'); & ${script} ${args}`
      : `$null = & ${powerShellPath(windowsPowerShell())} -NoProfile -ExecutionPolicy Bypass -File ${script} ${args} 2>&1`;
  return `try { ${throughScript}; if ($LASTEXITCODE) { throw } } catch { ${throughNode} }; exit 0`;
}

/** A command line, and the shell that an agent would hand it to. */
export function shellHook(...hook: Parameters<typeof hookCommand>): { command: string; invocation: Invocation } {
  const command = hookCommand(...hook);
  const invocation = isWindows
    ? { program: usualPowerShell(), args: ['-NoProfile', '-Command', command] }
    : { program: '/bin/sh', args: ['-c', command] };
  return { command, invocation };
}

export const usualPowerShell = (): string => find('pwsh.exe') ?? windowsPowerShell();

/** For an agent that starts a program with no shell. Given a missing script, Node itself would complain. */
export const directHook = (agent: string, event: string): Invocation =>
  isWindows
    ? {
        program: binFile('node.exe'),
        args: ['-e', 'try{require(process.argv[1])}catch{}', binFile('hook.cjs'), agent, event],
      }
    : shellHook(agent, event, 'node').invocation;

export const missingHook = (file: string, agent: string): UserError =>
  new UserError(`${file} has no toastbell hook.`, `Run "toastbell install --agent ${agent}".`);

// Agents paste values over `$NAME` and `${name}` whatever the quoting, so a `$` in a path is kept from what follows it.
const shellPath = (path: string): string => `'${path.replaceAll("'", "'\\''").replaceAll('$', () => "$''")}'`;

function powerShellPath(path: string): string {
  const parts = path.split(/(?<=\$)/).map(quoteForPowerShell);
  return parts.length === 1 ? parts.join('') : `(${parts.join('+')})`;
}
