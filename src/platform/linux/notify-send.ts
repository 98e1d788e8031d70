import { messageOf } from '../../system/errors.ts';
import { packageFile } from '../../system/package.ts';
import { isMissingProgram, runProgram } from '../../system/programs.ts';
import { isWsl } from '../os.ts';
import { escapeMarkup } from '../../message/markup.ts';
import type { Desktop } from '../desktop.ts';
import { remember, serverIds } from './server-ids.ts';
import { play } from '../unix/sound.ts';

const channel = 'notification';

export const notifySend: Desktop = {
  channel,
  play,
  async show({ id, title, body, footer }) {
    const common = ['--app-name=toastbell', `--icon=${packageFile('dist', 'assets', 'icon-small.png')}`];
    const words = ['--', title, escapeBody([body, footer].filter(Boolean).join('\n'))];
    const replacing = ['--print-id', ...(serverIds().has(id) ? [`--replace-id=${serverIds().get(id)}`] : [])];
    const hint = '--hint=boolean:suppress-sound:true';
    try {
      const printed = await runProgram('notify-send', [...common, hint, ...replacing, ...words]).catch((error) => {
        // Before libnotify 0.7.10 there are no ids.
        if (messageOf(error).includes('--print-id')) return runProgram('notify-send', [...common, ...words]);
        throw error;
      });
      remember(id, Number(printed));
      return { channel, status: 'ok', detail: 'shown by notify-send' };
    } catch (error) {
      if (isMissingProgram(error)) return { channel, status: 'skipped', detail: 'notify-send is not on the PATH' };
      if (!hasDesktop()) return { channel, status: 'skipped', detail: 'there is no desktop here' };
      throw error;
    }
  },

  withdraw,
  withdrawAll: () => Promise.all([...serverIds().keys()].map(withdraw)),
};

/** WSL has a display, but no notification server. */
export const hasDesktop = (): boolean => !isWsl() && Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Servers read the body as markup, and notify-send reads its backslashes as escapes. */
const escapeBody = (body: string): string => escapeMarkup(body).replaceAll('\\', '\\\\');

async function withdraw(id: string): Promise<boolean> {
  const serverId = serverIds().get(id);
  if (!serverId) return false;
  remember(id);
  const service = 'org.freedesktop.Notifications';
  const call = ['/org/freedesktop/Notifications', `${service}.CloseNotification`, `uint32:${serverId}`];
  await runProgram('dbus-send', ['--session', '--type=method_call', `--dest=${service}`, ...call]);
  return true;
}
