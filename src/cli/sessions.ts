import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { BoardRow } from '../transport/protocol.ts';
import { asciiJson, JSON_FLAG, type JsonFlag, print, printResult } from './output.ts';

const CLEAR_SCREEN = '\x1b[H\x1b[J';

export const sessionsCommand = (program: Command): Command =>
  program
    .command('sessions')
    .description('list the live sessions, and what each waits for')
    .option('--watch', 'keep the list up to date; with --json, print a line at each change')
    .option(...JSON_FLAG)
    .action(async (flags: JsonFlag & { watch?: boolean }) => {
      const { readBoard } = await import('../notifier/board.ts');
      const { describeBoard } = await import('./board-output.ts');
      if (flags.watch) await watch(readBoard, flags.json ? (rows) => [asciiJson(rows, 0)] : describeBoard, flags);
      else printResult(readBoard(), flags, describeBoard);
    });

async function watch(
  read: () => BoardRow[],
  describe: (rows: BoardRow[]) => string[],
  { json }: JsonFlag,
): Promise<void> {
  const redraws = process.stdout.isTTY && !json;
  for (let last = ''; process.stdout.writable; await sleep(500)) {
    const rows = read();
    // On a screen the times run on; in a pipe only a real change is news.
    const shown = JSON.stringify(redraws ? describe(rows) : rows);
    if (shown !== last) print([(redraws ? CLEAR_SCREEN : '') + describe(rows).join('\n')]);
    last = shown;
  }
}
