// Runs `toastbell link` in a sandbox, towards another sandbox or a scripted far side.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { repoFile } from './paths.ts';
import type { Sandbox } from './sandbox.ts';
import { defer } from './scope.ts';
import { waitFor } from './wait.ts';

export function startLink(near: Pick<Sandbox, 'env' | 'project' | 'scope'>, command: string[], name = 'devbox') {
  const args = [repoFile('dist/cli.cjs'), 'link', ...(name ? ['--name', name] : []), '--', ...command];
  const child = spawn(process.execPath, args, { env: near.env, cwd: near.project });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const exited = once(child, 'exit').then(([code]) => code as number | null);
  const end = () => (child.kill('SIGINT'), exited);
  defer(near.scope, end);
  return {
    pid: child.pid!,
    exited,
    end,
    output: () => output,
    says: (text: RegExp) =>
      waitFor(
        () => text.test(output),
        () => `${text} in: ${output}`,
      ),
  };
}

/** Runs a program as the user of another sandbox, as `docker exec` would. */
export const commandIn = ({ env }: Sandbox): string[] => [
  'env',
  '-i',
  ...Object.entries(env).map(([name, value]) => `${name}=${value}`),
];
