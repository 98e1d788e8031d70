// The thread that owns the window and the tray icon. It blocks in Windows' message loop, so it has no timers or I/O.
import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import type { Point } from '../platform/scene.ts';
import { widthOf } from '../platform/windows/overlay/canvas.ts';
import { Overlay } from '../platform/windows/overlay/overlay.ts';
import { currentTheme, monitorAt } from '../platform/windows/overlay/screen.ts';
import { chooseFromMenu, removeTrayIcon, showTrayIcon } from '../platform/windows/overlay/tray.ts';
import { isScreenTaken } from '../platform/windows/presence.ts';
import { Island } from './island.ts';
import { menuOf } from './menu.ts';
import { paletteOf } from './palette.ts';
import type { Command } from './sheet.ts';
import { type Board, countsOf, markOf, summaryOf } from './status.ts';

/** What this thread tells the main one. That sends it boards, and null at the end. */
export type Message = Command | { type: 'ready'; window: number } | { type: 'log'; note: string };

const tell = (message: Message): void => parentPort!.postMessage(message, []);
let board: Board | undefined;
let trayShows = '';

const overlay: Overlay = new Overlay('ToastbellIsland', {
  onInput: (input) => island.handle(input),
  onWake() {
    let latest;
    for (let next; (next = receiveMessageOnPort(parentPort!));) latest = next.message as Board | null;
    if (latest === null) overlay.close();
    else if (latest) take(latest);
  },
  onMenu() {
    if (!board) return;
    overlay.takeKeyboard();
    const command = chooseFromMenu(overlay.window, menuOf(board));
    overlay.returnKeyboard();
    if (command) tell(command);
  },
  onNewTaskbar: () => ((trayShows = ''), updateTray()),
});

const island = new Island(
  {
    now: Date.now,
    monitorAt,
    theme: currentTheme,
    isScreenTaken: () => isScreenTaken() === true,
    widthOf,
    show: (...args) => overlay.show(...args),
    hide: () => overlay.hide(),
    takeKeyboard: () => overlay.takeKeyboard(),
    returnKeyboard: () => overlay.returnKeyboard(),
    refreshIn: (ms) => overlay.refreshIn(ms),
    perform: tell,
  },
  workerData as Point | undefined,
);

function take(latest: Board): void {
  const { hotkey } = latest.island;
  if (hotkey !== board?.island.hotkey && !overlay.setHotkey(hotkey))
    tell({ type: 'log', note: `another program has the hotkey ${hotkey}; choose another for island.hotkey` });
  board = latest;
  island.setBoard(board);
  updateTray();
}

function updateTray(): void {
  const tip = board && `Toastbell: ${summaryOf(board)}`;
  if (!board || !tip || tip === trayShows) return;
  trayShows = tip;
  // These colours are strong enough for a light taskbar and a dark one.
  const palette = {
    ...paletteOf('light'),
    waiting: 0xffe08600,
    working: 0xff1a8cf0,
    done: 0xff2a9d2a,
    idle: 0xff8a8a8f,
  };
  const mark = markOf(countsOf(board)[0]!.status, { x: 8, y: 8 }, palette);
  showTrayIcon(overlay.window, mark, tip, monitorAt()?.scale ?? 1);
}

tell({ type: 'ready', window: overlay.window });
try {
  overlay.run();
} finally {
  removeTrayIcon(overlay.window);
}
