import { appendFileSync, existsSync } from 'node:fs';
import { relative } from 'node:path';
import which from 'which';
import { dataFile, isWindows, repoFile, rigFile } from './paths.ts';
import { hasRelease } from './released.ts';

/** Why a test cannot run. Only a missing program fails a strict run. */
type Obstacle = { missing: string } | { reason: string } | undefined;

const linux = (): Obstacle => (process.platform === 'linux' ? undefined : { reason: 'runs on Linux only' });

function programs(...names: string[]): Obstacle {
  const missing = names.filter((name) => !which.sync(name, { nothrow: true })).join(', ');
  return linux() ?? (missing ? { missing } : undefined);
}

const provided = (folder: string, missing: string): Obstacle =>
  existsSync(rigFile(folder, '.ready')) ? undefined : { missing };

const wine = (): Obstacle =>
  programs('wine', 'Xvfb', 'tmux', 'unshare', 'ip') ??
  provided('windows', 'node.exe, pwsh.exe') ??
  provided('recorder', 'the toast recorder') ??
  provided('powershell', 'the stand-in for Windows PowerShell') ??
  provided('prefix', 'the Wine prefix');

/** GitHub's own runners are thrown away after the job, unlike a contributor's Windows or a self-hosted runner. */
export const isThrowawayWindows = isWindows && process.env.RUNNER_ENVIRONMENT === 'github-hosted';

const requirements = {
  linux,
  posix: (): Obstacle => (isWindows ? { reason: 'does not run on Windows' } : undefined),
  /** `makeWindows`, with `toasts()`, `bells()` and Gemini. */
  wine,
  /** `makeWindows` without those, which also runs on a Windows CI runner. */
  windows: (): Obstacle => {
    if (!isWindows) return wine();
    return isThrowawayWindows ? undefined : { reason: 'changes the registry, so runs only under Wine or in CI' };
  },
  /** `toastbell install` in a sandbox, which on Windows writes to the real registry. */
  install: (): Obstacle => (isWindows ? requirements.windows() : undefined),
  gemini: () => programs('tmux', 'unshare', 'ip') ?? provided('gemini', 'Gemini CLI'),
  /** The real agents, which only `npm run test:agents` installs. */
  agents: (): Obstacle =>
    programs('tmux', 'unshare', 'ip') ??
    (existsSync(rigFile('agents/bin/claude')) ? undefined : { reason: 'run test/real-agents/setup.sh first' }),
  tmux: () => programs('tmux'),
  curl: (): Obstacle => (which.sync('curl', { nothrow: true }) ? undefined : { missing: 'curl' }),
  ssh: () => programs('/usr/sbin/sshd', 'ssh', 'ssh-keygen', 'unshare', 'nsenter', 'ip'),
  openssl: () => programs('openssl'),
  /** For what Node 20 lacks. */
  node22: () => linux() ?? provided('node22', 'Node 22'),
  msi: () => programs('wixl', 'msibuild', 'msiinfo'),
  desktop: () => programs('Xvfb', 'dunst', 'dbus-daemon', 'xdotool', 'import'),
  /** Real terminals under a window manager. */
  xterm: () => programs('Xvfb', 'xauth', 'openbox', 'xterm', 'xdotool'),
  chromium: () => programs('chromium'),
  release: (): Obstacle => (hasRelease() ? undefined : { reason: 'this clone lacks the commit of release 0.1.0' }),
  data: (): Obstacle => (existsSync(dataFile()) ? undefined : { reason: '../shared/data is absent' }),
};

/** Options for a test or suite that skip it, with the reason, where it cannot run. */
export function needs(...names: (keyof typeof requirements)[]): { skip: string | false } {
  const obstacles = names.flatMap((name) => requirements[name]() ?? []);
  const unfixable = obstacles.find((obstacle) => 'reason' in obstacle);
  if (unfixable) return { skip: unfixable.reason };

  const missing = obstacles.flatMap((obstacle) => ('missing' in obstacle ? obstacle.missing : [])).join(', ');
  if (!missing) return { skip: false };
  const report = process.env.TEST_MISSING_REPORT;
  if (report) appendFileSync(report, `${relative(repoFile(), process.argv[1]!)} needs ${missing}\n`);
  return { skip: `needs ${missing}: run "npm run rig"` };
}
