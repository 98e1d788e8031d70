import type { MenuItem } from '../platform/scene.ts';
import type { Command } from './sheet.ts';
import { type Board, statusOf } from './status.ts';
import { WORDS } from './words.ts';
import { wrap } from './wrap.ts';

const LONGEST_NAME = 40;

const run = (...args: string[]): Command => ({ type: 'run', args });

export function menuOf(board: Board): MenuItem<Command>[] {
  const words = WORDS[board.island.language];
  return [
    ...board.rows.map((row) => ({
      label: `${wrap(row.project, LONGEST_NAME, 1, () => 1).lines.join('')} · ${row.agent}\t${words.status[statusOf(row, board)]}`,
      choice: { type: 'focus', id: row.id } as const,
    })),
    {},
    board.snoozedUntil
      ? { label: words.resume, choice: run('snooze', 'off') }
      : { label: words.phrases.snooze, choice: run('snooze', '30m') },
    {
      label: words.island,
      items: Object.entries(words.modes).map(([mode, label]) => ({
        label,
        isChecked: mode === board.island.show,
        choice: run('config', 'set', 'island.show', mode),
      })),
    },
    { label: words.settings, choice: run('settings') },
  ];
}
