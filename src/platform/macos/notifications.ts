import { runProgram } from '../../system/programs.ts';
import type { Desktop } from '../desktop.ts';
import { play } from '../unix/sound.ts';

// The words are arguments of a fixed script, so they never become AppleScript.
const SCRIPT = ['on run argv', 'display notification (item 2 of argv) with title (item 1 of argv)', 'end run'];

export const notificationCenter: Desktop = {
  channel: 'notification',
  whyUnverifiable: 'macOS does not tell whether Script Editor, which shows the notifications, may do so.',
  play,
  async show({ title, body, footer }) {
    const words = [title, [body, footer].filter(Boolean).join('\n')];
    await runProgram('osascript', [...SCRIPT.flatMap((line) => ['-e', line]), '--', ...words], 10_000);
    return { channel: 'notification', status: 'ok', detail: 'handed to Notification Center' };
  },
};
