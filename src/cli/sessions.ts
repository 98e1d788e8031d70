import { type Command, Option } from 'commander';
import type { BoardRow } from '../transport/protocol.ts';
import { asciiJson, JSON_FLAG, type JsonFlag, print, printResult } from './output.ts';

export const sessionsCommand = (program: Command): Command =>
  program
    .command('sessions')
    .description('list the running agent sessions, and what each is waiting for')
    .option(
      '--watch',
      'show a live list in which you can answer requests; with --json or --line, print a line at each change instead',
    )
    .addOption(new Option('--line', 'print a one-line summary for a status bar').conflicts('json'))
    .option(...JSON_FLAG)
    .action(async (flags: JsonFlag & { watch?: boolean; line?: boolean }) => {
      const { describeBoard, statusLine } = await import('./board-output.ts');
      const line = (rows: BoardRow[]): string[] => [statusLine(rows)];
      const describe = flags.line ? line : describeBoard;
      if (!flags.watch) printResult((await import('../notifier/board.ts')).readBoard(), flags, describe);
      else if (flags.json) await printChanges((rows) => [asciiJson(rows, 0)]);
      else if (flags.line) await printChanges(line, statusLine, []);
      else if (!process.stdout.isTTY || process.env.TERM === 'dumb') await printChanges(describeBoard);
      else await (await import('./watch/screen.ts')).watchOnScreen();
    });

/** It follows as a reader, which is given no tokens. */
async function printChanges(
  describe: (rows: BoardRow[]) => string[],
  newsIn: (rows: BoardRow[]) => string = JSON.stringify,
  withNoNotifier?: BoardRow[],
): Promise<void> {
  const { followBoard } = await import('../transport/follow.ts');
  const ending = new AbortController();
  process.stdout.on('error', () => ending.abort());
  let last: string | undefined;
  await followBoard(
    undefined,
    (board) => {
      const rows = board?.rows.map((row) => ({ ...row, requests: undefined })) ?? withNoNotifier;
      if (!rows || newsIn(rows) === last) return;
      last = newsIn(rows);
      print(describe(rows));
    },
    ending.signal,
  );
}
