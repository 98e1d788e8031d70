import { messageOf } from '../errors.ts';
import { packageFile } from '../package.ts';
import { isMissingProgram, runProgram } from '../programs.ts';
import { isWsl } from '../wsl/link.ts';
import type { Desktop } from './note.ts';

const channel = 'notification';
const MOST_REMEMBERED = 500;

/** The notification server's numbers for our notes. */
const serverIds = new Map<string, string>();

export const notifySend: Desktop = {
  async show({ id, title, body, footer }) {
    const common = ['--app-name=toastbell', `--icon=${packageFile('dist', 'assets', 'icon-small.png')}`];
    const words = ['--', title, escapeBody([body, footer].filter(Boolean).join('\n'))];
    const replacing = ['--print-id', ...(serverIds.has(id) ? [`--replace-id=${serverIds.get(id)}`] : [])];
    const hint = '--hint=boolean:suppress-sound:true';
    try {
      const printed = await runProgram('notify-send', [...common, hint, ...replacing, ...words]).catch((error) => {
        // Before libnotify 0.7.10 there are no ids.
        if (messageOf(error).includes('--print-id')) return runProgram('notify-send', [...common, ...words]);
        throw error;
      });
      remember(id, printed.trim());
      return { channel, status: 'ok', detail: 'shown by notify-send' };
    } catch (error) {
      if (isMissingProgram(error)) return { channel, status: 'skipped', detail: 'notify-send is not on the PATH' };
      if (!hasDesktop()) return { channel, status: 'skipped', detail: 'there is no desktop here' };
      throw error;
    }
  },

  async withdraw(id) {
    const serverId = serverIds.get(id);
    if (!serverIds.delete(id)) return;
    const service = 'org.freedesktop.Notifications';
    const call = ['/org/freedesktop/Notifications', `${service}.CloseNotification`, `uint32:${serverId}`];
    await runProgram('dbus-send', ['--session', '--type=method_call', `--dest=${service}`, ...call]);
  },
};

/** WSL has a display, but no notification server. */
const hasDesktop = (): boolean => !isWsl() && Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Servers read the body as markup, and notify-send reads its backslashes as escapes. */
const escapeBody = (body: string): string =>
  body.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('\\', '\\\\');

function remember(id: string, serverId: string): void {
  serverIds.delete(id);
  if (/^[1-9]\d*$/.test(serverId)) serverIds.set(id, serverId);
  const [oldest] = serverIds.keys();
  if (serverIds.size > MOST_REMEMBERED) serverIds.delete(oldest!);
}
