// The island and the tray icon, on Windows. The notifier starts this process, which ends with it or the last session.
import { Worker } from 'node:worker_threads';
import { logEvent } from '../channels/log.ts';
import { perform, savedPlace } from '../island/commands.ts';
import type { Message } from '../island/window.ts';
import { WORDS } from '../island/words.ts';
import { wake } from '../platform/windows/overlay/messages.ts';
import { messageOf } from '../system/errors.ts';
import { packageFile } from '../system/package.ts';
import { followRunning } from '../transport/follow.ts';
import type { BoardState } from '../transport/protocol.ts';

const log = (note: string): void => void logEvent({ event: 'island', note });
const onError = (error: unknown): void => log(`error: ${messageOf(error)}`);

const ended = new AbortController();
let language: keyof typeof WORDS = 'en';

const thread = new Worker(packageFile('dist', 'island-window.cjs'), {
  workerData: savedPlace(),
  resourceLimits: { maxYoungGenerationSizeMb: 1 },
});
thread.on('error', onError).on('exit', () => ended.abort());
thread.on('message', (message: Message) => {
  if (message.type === 'ready') void follow(message.window);
  else if (message.type === 'log') log(message.note);
  else perform(message, WORDS[language].phrases).catch(onError);
});

async function follow(window: number): Promise<void> {
  const send = (board: BoardState | null): unknown => (thread.postMessage(board, []), wake(window));
  function onBoard(board: BoardState): void {
    language = board.island?.language ?? language;
    if (board.rows.length > 0) send(board);
    else ended.abort();
  }
  // It never starts a notifier: one that has stopped may be making way for an uninstall.
  await followRunning('island', onBoard, ended.signal).catch(onError);
  send(null);
}
