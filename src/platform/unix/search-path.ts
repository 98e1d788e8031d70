import { homedir } from 'node:os';
import { join } from 'node:path';

/** The notifier serves every session, so it must find players and tmux whatever PATH its first hook had. */
export function withUsualFolders(path = ''): string {
  const system = ['/usr/local/bin', '/usr/bin', '/bin', '/opt/homebrew/bin', '/run/current-system/sw/bin'];
  const own = ['.local/bin', '.nix-profile/bin'].map((folder) => join(homedir(), folder));
  return [...new Set([...path.split(':').filter(Boolean), ...system, ...own])].join(':');
}
