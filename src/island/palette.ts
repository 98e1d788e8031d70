// The colours of Windows 11's own flyouts.
import type { Theme } from '../platform/scene.ts';

const light = {
  shadow: 0x38000000,
  border: 0xffd4d4d6,
  surface: 0xfff5f5f6,
  card: 0xffffffff,
  hover: 0xffeaeaec,
  well: 0xfff3f3f5,
  line: 0xffe2e2e4,
  text: 0xff1b1b1b,
  faint: 0xff5f5f63,
  button: 0xffffffff,
  buttonEdge: 0xffcfcfd2,
  accent: 0xff005fb8,
  onAccent: 0xffffffff,
  onMark: 0xffffffff,
  waiting: 0xffb25e00,
  working: 0xff005fb8,
  done: 0xff0f7b0f,
  failed: 0xffc42b1c,
  idle: 0xff6b6b70,
};

export type Palette = Readonly<typeof light>;

const dark: Palette = {
  shadow: 0x70000000,
  border: 0xff414144,
  surface: 0xff1f1f21,
  card: 0xff2c2c2f,
  hover: 0xff353538,
  well: 0xff1c1c1e,
  line: 0xff38383b,
  text: 0xffffffff,
  faint: 0xffb4b4b9,
  button: 0xff3b3b3f,
  buttonEdge: 0xff4b4b4f,
  accent: 0xff60cdff,
  onAccent: 0xff000000,
  onMark: 0xff1b1b1b,
  waiting: 0xffffc247,
  working: 0xff60cdff,
  done: 0xff6ccb5f,
  failed: 0xffff99a4,
  idle: 0xffa0a0a6,
};

export function paletteOf(theme: Theme): Palette {
  if (typeof theme === 'string') return { light, dark }[theme];
  const { window, text, highlight, highlightText } = theme;
  const inText = Object.fromEntries(Object.keys(light).map((name) => [name, text])) as Palette;
  const grounds = { surface: window, card: window, hover: window, well: window, button: window, onMark: window };
  return { ...inText, ...grounds, shadow: 0, accent: highlight, waiting: highlight, onAccent: highlightText };
}
