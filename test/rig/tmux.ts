import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Env } from './run-program.cjs';
import { defer, tempFolder, type Scope } from './scope.ts';
import { waitFor } from './wait.ts';

export type Tmux = Awaited<ReturnType<typeof startTmux>>;
export type Pane = ReturnType<Tmux['open']>;

export const shellQuote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/**
 * A private tmux server whose panes have no network but loopback.
 * With `ownProcesses` they also have process ids of their own, and nothing that they start outlives the server.
 */
export async function startTmux(scope: Scope, env: Env, { ownProcesses = false } = {}) {
  const folder = tempFolder(scope);
  const socket = join(folder, 'tmux');
  const config = join(folder, 'tmux.conf');
  writeFileSync(config, 'set -s exit-empty off\nset -g remain-on-exit on\nset -g default-shell /bin/sh\n');

  const namespaces = ['--net'];
  if (process.getuid!() !== 0) namespaces.push('--map-root-user');
  if (ownProcesses) namespaces.push('--pid', '--fork', '--kill-child', '--mount-proc');
  // The server lasts until this stdin closes, so it also ends when the test's process is killed.
  const script = `PATH=$PATH:/usr/sbin:/sbin ip link set lo up && tmux -u -S "$1" -f "$2" start-server && echo up &&
    trap '' INT TERM HUP && cat; tmux -S "$1" kill-server`;
  const keeper = spawn('unshare', [...namespaces, 'sh', '-c', script, 'sh', socket, config], { env });
  const exited = once(keeper, 'exit');
  defer(scope, () => (keeper.stdin.end(), exited));

  let errors = '';
  keeper.stderr.on('data', (text) => (errors += text));
  await Promise.race([once(keeper.stdout, 'data'), once(keeper, 'close')]);
  if (keeper.exitCode !== null) throw new Error(`Cannot start tmux without a network: ${errors}`);

  const tmux = (...args: string[]): string =>
    execFileSync('tmux', ['-u', '-S', socket, ...args], { env, encoding: 'utf8', stdio: 'pipe' });
  let opened = 0;

  return {
    /** Runs a line of sh in a new terminal. */
    open(command: string) {
      const name = `pane${opened++}`;
      // From a file, as tmux gives a meaning of its own to some characters of a command.
      writeFileSync(join(folder, name), command);
      tmux('new-session', '-d', '-s', name, '-x', '120', '-y', '50', 'sh', join(folder, name));
      const inPane = (verb: string, ...args: string[]): string => tmux(verb, '-t', `=${name}:`, ...args);
      const format = (variable: string): string => inPane('display-message', '-p', `#{${variable}}`).trim();
      const screen = (): string => inPane('capture-pane', '-p').trimEnd();
      return {
        screen,
        title: () => format('pane_title'),
        hasEnded: () => format('pane_dead') === '1',
        type: (text: string) => void inPane('send-keys', '-H', ...Buffer.from(text).toString('hex').match(/../g)!),
        press: (key: string) => void inPane('send-keys', key),
        /** Appends every byte that the terminal gets to a file. */
        record: (file: string) => void inPane('pipe-pane', `cat >>${shellQuote(file)}`),
        resize: (columns: number, rows: number) => void inPane('resize-window', '-x', `${columns}`, '-y', `${rows}`),
        format,
        close: () => void inPane('kill-session'),
        /** Compares letters and digits only, since Wine's console breaks lines anywhere. */
        async waitForScreen(text: string): Promise<void> {
          const what = (): string => `"${text}" on this screen:\n${screen()}`;
          await waitFor(() => lettersOf(screen()).includes(lettersOf(text)), what, { interval: 100 });
        },
      };
    },
  };
}

export const lettersOf = (text: string): string => text.replaceAll(/[^\p{L}\p{N}]/gu, '');
