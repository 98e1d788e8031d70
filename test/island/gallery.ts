// Runs in node.exe. Puts up an island in each state, side by side on a backdrop, with the product's own drawing.
import { layOut, type View } from '../../src/island/layout.ts';
import { paletteOf } from '../../src/island/palette.ts';
import type { Board } from '../../src/island/status.ts';
import type { Scene, Theme } from '../../src/platform/scene.ts';
import { widthOf } from '../../src/platform/windows/overlay/canvas.ts';
import { Overlay } from '../../src/platform/windows/overlay/overlay.ts';
import { board, crowded, everyday, korean, NOW, row, unusual } from './boards.ts';

const THEMES = {
  light: { theme: 'light', backdrop: 0xffc5d5e8 },
  dark: { theme: 'dark', backdrop: 0xff27364f },
  contrast: {
    theme: { window: 0xff202020, text: 0xffffffff, highlight: 0xff8ee3f0, highlightText: 0xff263b50 },
    backdrop: 0xff000000,
  },
} satisfies Record<string, { theme: Theme; backdrop: number }>;

/** For each: the pill's board, the list's, and what is pointed at. */
const COLUMNS: [Board, Board, Partial<View>][] = [
  [board(everyday), board(everyday), {}],
  [board(korean, { language: 'ko' }), board(korean, { language: 'ko' }), { focus: '실행: npm test -- checkout:allow' }],
  [
    board([row('a', 'working'), row('b', 'working'), row('c', 'done')]),
    board(unusual),
    { hover: 'search', focus: 'notes' },
  ],
  [board(crowded), board(crowded), {}],
];

const ignore = (): void => {};

export function show(name: keyof typeof THEMES, scale: number): void {
  const { theme, backdrop } = THEMES[name];
  const put = (scene: Scene, x: number, y: number): void =>
    new Overlay('Gallery', { onInput: ignore, onWake: ignore, onMenu: ignore, onNewTaskbar: ignore }).show(
      scene,
      { x: Math.round(x * scale), y: y * scale },
      scale,
    );
  const box = { x: 0, y: 0, width: 2000, height: 600 };
  put({ name, ...box, shapes: [{ box, radius: 0, colour: backdrop }], labels: [], controls: [] }, 0, 0);
  const view: View = {
    now: NOW,
    isOpen: false,
    first: 0,
    room: 510,
    palette: paletteOf(theme),
    widthOf: (character, font) => widthOf(character, font, scale),
  };
  COLUMNS.forEach(([closed, open, more], index) => {
    const [pill, list] = [layOut(closed, view), layOut(open, { ...view, ...more, isOpen: true })];
    put(pill, index * 500 + (500 - pill.width) / 2, 8);
    put(list, index * 500 + (500 - list.width) / 2, 62);
  });
}
