// The command lines that agents run. Each prints nothing and exits 0, also when toastbell's files are gone.
import which from 'which';
import type { Config } from '../config/schema.ts';
import { UserError } from '../system/errors.ts';
import { quoteForPowerShell, windowsPowerShell } from '../platform/windows/shells.ts';
import type { Invocation } from './agent.ts';
import { platform } from '../platform/platform.ts';

export interface HookCall {
  readonly agent: string;
  readonly event: string;
  readonly form: Config['install.hook'];
  /** More than one where machines or users share the agent's settings. One of them gets each event. */
  readonly homes: readonly string[];
  /** It waits for the user's answer, and prints that. */
  readonly waits?: boolean;
}

const argumentsOf = ({ agent, event, waits }: HookCall): string => `${agent} ${event}${waits ? '.wait' : ''}`;
const silencer = ({ waits }: HookCall): string => (waits ? '2>/dev/null' : '>/dev/null 2>&1');

/** Each further extension would cost another search of every folder of the PATH. */
const find = (program: string): string | null => which.sync(program, { nothrow: true, pathExt: '.EXE;.CMD' });

export const isOnPath = (program: string): boolean => find(program) !== null;

export const usualPowerShell = (): string => find('pwsh.exe') ?? windowsPowerShell();

export const unixHomes = ({ homes }: HookCall): string[] => homes.filter((home) => home.startsWith('/'));
export const windowsHomes = ({ homes }: HookCall): string[] => homes.filter((home) => !home.startsWith('/'));

/** For an agent whose shell is PowerShell on Windows, and any shell elsewhere. */
export function hookCommand(call: HookCall): string {
  if (windowsHomes(call).length === 0) return shellCommand(call);
  return unixHomes(call).length === 0 ? powerShellCommand(call) : forBothShells(shellCommand(call), call);
}

/** For an agent that uses Git Bash on Windows where there is one, and whose settings also get read in containers. */
export function anyShellCommand(call: HookCall): string {
  if (windowsHomes(call).length === 0) return shellCommand(call);
  const inGitBash = windowsHomes(call).map((home) => {
    const [node, entry] = ['node.exe', 'hook.cjs'].map((name) =>
      shellPath(`${home.replaceAll('\\', '/')}/bin/${name}`),
    );
    return `[ -f ${entry} ] && { ${node} ${entry} ${argumentsOf(call)} ${silencer(call)}; exit 0; }; `;
  });
  return forBothShells(inGitBash.join('') + (unixHomes(call).length ? shellCommand(call) : 'exit 0'), call);
}

/** sh reads `# <#` as an empty substitution and stops at "#>". PowerShell reads all from "<#" to there as a comment. */
const forBothShells = (forShell: string, call: HookCall): string =>
  `echo \`# <#\` >/dev/null; ${forShell} #> >$null; ${powerShellCommand(call)}`;

export function shellCommand(call: HookCall): string {
  const args = argumentsOf(call);
  const scripts = unixHomes(call).map((home) => shellPath(`${home}/bin/hook.sh`));
  if (scripts.length === 1) return `/bin/sh ${scripts[0]} ${args} $PPID ${silencer(call)}; exit 0`;
  const choose = 'for one; do [ -r "$one" ] || continue; hook=$one; case $one in ~/*) break; esac; done';
  return `/bin/sh -c '${choose}; exec /bin/sh "$hook" ${args} "$0"' $PPID ${scripts.join(' ')} ${silencer(call)}; exit 0`;
}

export function powerShellCommand(call: HookCall): string {
  const [args, homes] = [argumentsOf(call), windowsHomes(call)];
  const pathIn = (home: string | undefined, name: string): string => powerShellPath(`${home}\\bin\\${name}`);
  const [script, node, entry] = ['hook.ps1', 'node.exe', 'hook.cjs'].map((name) =>
    homes.length === 1 ? pathIn(homes[0], name) : `($hook -replace 'hook.cjs\\z', '${name}')`,
  );
  const choose =
    `try { foreach ($one in ${homes.map((home) => pathIn(home, 'hook.cjs')).join(', ')}) { ` +
    'if (Test-Path -LiteralPath $one -ErrorAction Ignore) { $hook = $one; if ($one.StartsWith($HOME + [char]92)) { break } } } } catch {}; ';
  const start = homes.length === 1 ? '' : choose;

  if (call.waits) return `${start}try { & ${node} ${entry} ${args} 2>$null } catch {}; exit 0`;
  const throughNode = `try { $null = & ${node} ${entry} ${args} $LASTEXITCODE 2>&1 } catch {}`;
  if (call.form === 'node') return `${start}${throughNode}; exit 0`;
  const throughScript =
    call.form === 'inline'
      ? `[System.Environment]::SetEnvironmentVariable('PSExecutionPolicyPreference','Bypass'); & ${script} ${args}`
      : `$null = & ${powerShellPath(windowsPowerShell())} -NoProfile -ExecutionPolicy Bypass -File ${script} ${args} 2>&1`;
  return `${start}try { ${throughScript}; if ($LASTEXITCODE) { throw } } catch { ${throughNode} }; exit 0`;
}

/** A command line in the shell that most agents would hand it to. */
export const inUsualShell = (command: string): Invocation =>
  platform.windows
    ? { program: usualPowerShell(), args: ['-NoProfile', '-Command', command] }
    : { program: '/bin/sh', args: ['-c', command] };

export const missingHook = (file: string, agent: string): UserError =>
  new UserError(`${file} has no toastbell hook.`, `Run "toastbell install --agent ${agent}".`);

// Agents paste values over `$NAME` and `${name}` whatever the quoting, so a `$` in a path is kept from what follows it.
const shellPath = (path: string): string => `'${path.replaceAll("'", "'\\''").replaceAll('$', () => "$''")}'`;

function powerShellPath(path: string): string {
  const parts = path.split(/(?<=\$)/).map(quoteForPowerShell);
  return parts.length === 1 ? parts.join('') : `(${parts.join('+')})`;
}
