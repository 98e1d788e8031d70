// A bundle of its own: import it lazily, as only fallbacks and clicks need it.
import { unescape } from 'node:querystring';
import { PowerShell } from 'node-powershell';
import { packageFile } from '../../system/package.ts';
import { windowsPowerShell, withoutModulePath } from './shells.ts';

const TIME_LIMIT_MS = 15_000;
/** An error is in the user's language, and would not survive the console's code page unescaped. */
const RUN_SCRIPT = "try { 'ok:' + (& $env:TOASTBELL_SCRIPT) } catch { 'failed:' + [Uri]::EscapeDataString($_) }";

/** The library takes only a bare name for the program, which the working folder could supply. */
class SystemPowerShell extends PowerShell {
  protected override setExecutable(): string {
    return windowsPowerShell();
  }
}

const oneLine = (escaped: string): string => unescape(escaped).replace(/\s+/g, ' ').trim();

/** Runs a script of ps1/ in Windows PowerShell and returns its output. Throws the script's error. */
export async function runScript(name: string, args: Readonly<Record<string, string>>): Promise<string> {
  // The library runs what it is sent as code, so the line is constant and all data travels in the environment.
  const variables = Object.entries({ ...args, script: packageFile('dist', 'ps1', name) });
  const env = withoutModulePath(process.env);
  for (const [key, value] of variables) env[`TOASTBELL_${key.toUpperCase()}`] = value;
  const shell = new SystemPowerShell({
    executableOptions: { '-NoProfile': true, '-NonInteractive': true, '-ExecutionPolicy': 'Bypass' },
    spawnOptions: { windowsHide: true, env },
    invocationTimeout: TIME_LIMIT_MS,
    throwOnInvocationError: false,
  });
  try {
    const { raw } = await shell.invoke(RUN_SCRIPT);
    const [, outcome, output] = /(ok|failed):(.*)/.exec(raw) ?? [];
    if (outcome !== 'ok') throw new Error(oneLine(output ?? 'Windows PowerShell did not answer'));
    return output ?? '';
  } finally {
    // Its exit status after being ended says nothing about the script.
    shell.dispose().catch(() => undefined);
  }
}
