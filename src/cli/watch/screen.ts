// Runs the watch view on the terminal, and leaves the terminal as it found it.
import { focusSession } from '../../notifier/actions.ts';
import { messageOf } from '../../system/errors.ts';
import { call } from '../../transport/calls.ts';
import { followBoard } from '../../transport/follow.ts';
import { spellHints } from '../hints.ts';
import { type Command, onInput, OUTCOME_NOTES, withReview, withSize } from './controls.ts';
import { draw } from './draw.ts';
import { readInput } from './keys.ts';
import type { Size } from './reader.ts';
import { emptyView, type View, withBoard } from './view.ts';

/** The alternate screen, with no cursor, and with pastes marked. */
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?2004h';
const LEAVE = '\x1b[?2004l\x1b[?25h\x1b[?1049l';

export async function watchOnScreen(): Promise<void> {
  const { stdin, stdout } = process;
  const size = (): Size => ({ columns: stdout.columns || 80, rows: stdout.rows || 24 });
  const ending = new AbortController();
  const quit = (): void => ending.abort();
  let view = emptyView(size(), stdin.isTTY === true);
  let painted: string[] = [];
  let isPasting = false;

  function show(next: View): void {
    view = next;
    if (ending.signal.aborted) return;
    const lines = draw(view, Date.now());
    const changes = lines.map((line, row) => (line === painted[row] ? '' : `\x1b[${row + 1}H\x1b[2K${line}`));
    stdout.write((painted.length ? '' : '\x1b[2J') + changes.join(''));
    painted = lines;
  }
  const tell = (note: string | undefined): void => show({ ...view, note });

  async function carryOut(command: Command): Promise<void> {
    switch (command.type) {
      case 'quit':
        return quit();
      case 'press':
        return tell(OUTCOME_NOTES[(await call('press', command.press)) ?? 'stale']);
      case 'review': {
        const { token, isRevealed } = command;
        const review = await call('review', { token, isRevealed });
        return show(withReview(view, token, review, Date.now()));
      }
      case 'act': {
        const { id, action } = command;
        if (!(await call('act', { id, action }))) return tell('That session has ended.');
        return tell(action === 'dismiss' ? 'Its alert is dismissed.' : undefined);
      }
      case 'go': {
        const { project, outcome } = await focusSession(command.id);
        return tell(`${project}: ${spellHints(outcome.detail)}`);
      }
    }
  }

  function onData(chunk: string): void {
    const read = readInput(chunk, isPasting);
    isPasting = read.isPasting;
    for (const input of read.inputs) {
      const { view: next, command } = onInput(view, input, Date.now());
      show(next);
      if (command) carryOut(command).catch((error: unknown) => tell(messageOf(error)));
    }
  }

  function restore(): void {
    process.off('exit', restore);
    if (view.hasKeyboard) stdin.setRawMode(false).pause();
    stdout.write(LEAVE);
  }

  process.once('exit', restore).once('SIGINT', quit).once('SIGTERM', quit);
  if (view.hasKeyboard) stdin.setRawMode(true).setEncoding('utf8').on('data', onData).on('end', quit).on('error', quit);
  stdout.on('resize', () => ((painted = []), show(withSize(view, size())))).write(ENTER);
  // Only the times on screen run on by themselves.
  setInterval(() => show(view), 1000).unref();
  show(view);
  try {
    const surface = view.hasKeyboard ? 'watch' : undefined;
    await followBoard(surface, (board) => show(withBoard(view, board, Date.now())), ending.signal);
  } finally {
    quit();
    restore();
  }
}
