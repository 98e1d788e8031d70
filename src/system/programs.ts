import { execFile } from 'node:child_process';
import { codeOf } from './errors.ts';

interface Surroundings {
  readonly input?: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly cwd?: string;
}

/** Runs a program with no shell and a time limit, and returns its output. Throws its complaint, without its arguments. */
export function runProgram(
  program: string,
  args: readonly string[],
  timeout = 3000,
  { input, ...place }: Surroundings = {},
): Promise<string> {
  return new Promise((resolve, reject) => {
    const { stdin } = execFile(
      program,
      args,
      { ...place, timeout, killSignal: 'SIGKILL', windowsHide: true },
      (error, stdout, stderr) => {
        if (!error) return resolve(stdout);
        const cause = error.killed ? 'did not answer' : `failed: ${stderr.trim().split('\n')[0] || error.code}`;
        reject(Object.assign(new Error(`${program} ${cause}`), { code: error.code, timedOut: error.killed }));
      },
    );
    if (input) stdin?.on('error', reject).end(input);
  });
}

export const isMissingProgram = (error: unknown): boolean => codeOf(error) === 'ENOENT';
