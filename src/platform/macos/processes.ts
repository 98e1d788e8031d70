import { execFileSync, spawnSync } from 'node:child_process';
import { attempt } from '../../system/errors.ts';
import { runProgram } from '../../system/programs.ts';
import type { NamedProcess, ProcessFacts } from '../shared.ts';
import { terminalEnv } from '../variables.ts';

const ps = (columns: string, pid: number): string =>
  execFileSync('/bin/ps', ['-o', columns, '-p', `${pid}`], {
    encoding: 'utf8',
    env: { LC_ALL: 'C' },
    timeout: 500,
  }).trim();

export function describe(pid: number): ProcessFacts {
  const [parent, tty = '?', ...started] = ps('ppid=,tty=,lstart=', pid).split(/\s+/);
  return {
    parent: Number(parent),
    born: Date.parse(started.join(' ')),
    tty: tty.startsWith('?') ? undefined : `/dev/${tty}`,
  };
}

export const commandLine = (pid: number): string => ps('args=', pid);

export function childrenSince(pid: number, time: number): number[] {
  const { stdout } = spawnSync('/usr/bin/pgrep', ['-P', `${pid}`], { encoding: 'utf8', timeout: 500 });
  const children = stdout.split('\n').filter(Boolean).map(Number);
  // `ps` tells whole seconds.
  return children.filter((child) => (attempt(() => describe(child))?.born ?? -Infinity) > time - 1000);
}

export async function findByName(name: string): Promise<NamedProcess[]> {
  const listing = await runProgram('/usr/sbin/lsof', ['-a', '-c', `/^${name}$/`, '-d', 'cwd', '-Fpn']).catch(() => '');
  return Promise.all(
    [...listing.matchAll(/^p(\d+)\n(?:f.*\n)?n(.+)/gm)].map(async ([, pid = '', folder = '']) => {
      const variables = await runProgram('/bin/ps', ['-Eww', '-o', 'command=', '-p', pid]).catch(() => '');
      return { pid: Number(pid), folder, env: terminalEnv((key) => new RegExp(` ${key}=(\\S+)`).exec(variables)?.[1]) };
    }),
  );
}
