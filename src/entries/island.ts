// The island and the tray icon, on Windows. The notifier starts this process, which ends with it or the last session.
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { logEvent } from '../channels/log.ts';
import { perform, savedPlace } from '../island/commands.ts';
import type { Message } from '../island/window.ts';
import { WORDS } from '../island/words.ts';
import { wake } from '../platform/windows/overlay/messages.ts';
import { messageOf } from '../system/errors.ts';
import { packageFile } from '../system/package.ts';
import { readAddress } from '../transport/address.ts';
import { followRunning } from '../transport/follow.ts';
import type { BoardState } from '../transport/protocol.ts';

/** Each notifier starts an island of its own, so one that keeps dying is started no more often than this. */
const SHORTEST_LIFE_MS = 5000;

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
  if (message.type === 'ready') follow(message.window).catch(onError);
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
  const address = readAddress();
  await followRunning('island', onBoard, ended.signal).catch(onError);
  const isLost = (): boolean => readAddress()?.socket === address?.socket;
  const isNeeded = !ended.signal.aborted;
  send(null);
  if (!address || !isNeeded) return;
  while (isLost() && performance.now() < SHORTEST_LIFE_MS) await sleep(100);
  if (isLost()) (await import('./cold-start.ts')).reviveNotifier(address);
}
