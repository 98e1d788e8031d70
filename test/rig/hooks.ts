import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repoFile } from './paths.ts';
import type { Result, RunOptions } from './run-program.cjs';

export type Run = (program: string, args?: string[], options?: RunOptions) => Promise<Result>;
export type Payload = Record<string, unknown>;

/** A captured payload from test/payloads/gemini, such as `notification-exec`. */
export const payload = (name: string, overrides: Payload = {}): Payload => ({
  ...JSON.parse(readFileSync(repoFile('test/payloads/gemini', `${name}.json`), 'utf8')),
  ...overrides,
});

export type HookOptions = RunOptions & {
  /** Run this in place of the installed command. */
  command?: string;
};

/** Runs the installed extension's hook as Gemini CLI does: in `powershell` where that is given, else in bash. */
export function hookRunner(run: Run, geminiHome: string, powershell?: string) {
  return (event: string, body: Payload | string | Uint8Array, options: HookOptions = {}): Promise<Result> => {
    const { command, env } = options.command ? { command: options.command, env: {} } : installedHook(geminiHome, event);
    const input = typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body);
    const runOptions = { ...options, input, env: { ...env, ...options.env } };
    if (!powershell) return run('/bin/bash', ['-c', command], runOptions);
    const script = `${command}; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }`;
    return run(powershell, ['-NoProfile', '-NonInteractive', '-Command', script], runOptions);
  };
}

function installedHook(geminiHome: string, event: string): { command: string; env?: Record<string, string> } {
  const file = join(geminiHome, '.gemini/extensions/toastbell/hooks/hooks.json');
  const hook = JSON.parse(readFileSync(file, 'utf8')).hooks[event]?.[0]?.hooks[0];
  if (!hook) throw new Error(`${file} has no ${event} hook`);
  return hook;
}
