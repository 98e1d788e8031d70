// A real OpenSSH server for a sandbox's user, on a network that holds nothing else.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../src/system/errors.ts';
import type { Sandbox } from './sandbox.ts';
import { defer, tempFolder } from './scope.ts';
import { waitFor } from './wait.ts';

const SSHD = '/usr/sbin/sshd';

const childrenOf = (pid: number): number[] =>
  attempt(() => readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g)?.map(Number)) ?? [];

/** The server's own processes below it, which carry the connections. */
const carriersOf = (pid: number): number[] =>
  childrenOf(pid)
    .filter((child) => attempt(() => readFileSync(`/proc/${child}/comm`, 'utf8').startsWith('sshd')))
    .flatMap((child) => [child, ...carriersOf(child)]);

/** A login there prints a banner on both streams, and has no toastbell on its PATH. */
export async function startSshServer({ scope, home, env }: Sandbox) {
  const folder = tempFolder(scope);
  const file = (name: string): string => join(folder, name);
  const write = (name: string, ...lines: string[]): void => writeFileSync(file(name), `${lines.join('\n')}\n`);
  const [uid, gid] = [process.getuid!(), process.getgid!()];

  for (const key of ['host', 'user']) execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', file(key)]);
  copyFileSync(file('user.pub'), file('authorized_keys'));
  write('known_hosts', `devbox ${readFileSync(file('host.pub'), 'utf8')}`);
  write('passwd', `dev:*:${uid}:${gid}::${home}:/bin/sh`, 'sshd:*:65534:65534::/run/sshd:/bin/false');
  write('banner', 'Authorised use only');
  const variables = Object.entries({ ...env, PATH: '/usr/bin:/bin' }).map(([name, value]) => `"${name}=${value}"`);
  write(
    'sshd_config',
    'ListenAddress 127.0.0.1:2222',
    `HostKey ${file('host')}`,
    `AuthorizedKeysFile ${file('authorized_keys')}`,
    `Banner ${file('banner')}`,
    'AuthenticationMethods publickey',
    'PidFile none',
    'StrictModes no',
    `SetEnv ${variables.join(' ')}`,
    `ForceCommand printf 'Welcome to devbox\\nYou have mail.'; exec $SSH_ORIGINAL_COMMAND`,
  );
  write(
    'ssh_config',
    'HostName 127.0.0.1',
    'Port 2222',
    'HostKeyAlias devbox',
    `IdentityFile ${file('user')}`,
    `UserKnownHostsFile ${file('known_hosts')}`,
    'GlobalKnownHostsFile none',
    'BatchMode yes',
  );

  // The namespaces last until this stdin closes. In them, the only account is one whose home is the sandbox's.
  const script = `PATH=$PATH:/usr/sbin:/sbin; ip link set lo up && mount --bind "$1" /etc/passwd &&
    mount -t tmpfs run /run && mkdir -m 755 /run/sshd && echo up && exec cat`;
  const asUser = uid === 0 ? [] : ['--map-current-user', '--keep-caps'];
  const keeper = spawn('unshare', ['--net', '--mount', ...asUser, 'sh', '-c', script, 'sh', file('passwd')], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(keeper, 'close');
  defer(scope, () => (keeper.stdin.end(), exited));
  await Promise.race([once(keeper.stdout, 'data'), exited]);
  if (keeper.exitCode !== null) throw new Error('Cannot make a network for the SSH server.');
  const inside = [`--target=${keeper.pid}`, '--net', '--mount', ...(uid ? ['--user', '--preserve-credentials'] : [])];

  async function listen() {
    const child = spawn('nsenter', [...inside, SSHD, '-D', '-e', '-f', file('sshd_config')]);
    const ended = once(child, 'exit');
    let log = '';
    child.stderr.on('data', (text) => (log += text));
    const carriers = (): number[] => (child.exitCode === null && !child.killed ? carriersOf(child.pid!) : []);
    const signal = (name: NodeJS.Signals): void => carriers().forEach((pid) => attempt(() => process.kill(pid, name)));
    const end = () => (signal('SIGKILL'), child.kill('SIGKILL'), ended);
    defer(scope, end);
    await waitFor(
      () => log.includes('Server listening'),
      () => `sshd:\n${log}`,
    );
    return { signal, end };
  }
  let server = await listen();

  return {
    command: ['nsenter', ...inside, 'ssh', '-F', file('ssh_config'), 'dev@devbox'],
    /** Ends every connection, and takes no new one until `mend`. */
    cut: () => server.end(),
    mend: async () => void (server = await listen()),
    /** The open connections carry nothing more, and neither end is told. */
    freeze: () => server.signal('SIGSTOP'),
  };
}
