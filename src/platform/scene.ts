// What a window of our own shows, and what comes back from it. Lengths are in pixels at 100%, colours 0xAARRGGBB.

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Rect extends Point {
  readonly width: number;
  readonly height: number;
}

/** A rounded box, or a line with round ends and corners. A line through one point is a disc. */
export type Shape = { readonly colour: number } & (
  | { readonly box: Rect; readonly radius: number; readonly blur?: number }
  | { readonly line: readonly Point[]; readonly thickness: number }
);

export interface Font {
  readonly face: string;
  readonly size: number;
  readonly weight: number;
}

/** One line, centred between the top and the bottom of its box. It must lie on something opaque. */
export interface Label {
  readonly text: string;
  readonly box: Rect;
  readonly font: Font;
  readonly colour: number;
}

/** Something to press, with its name for screen readers. */
export interface Control {
  readonly id: string;
  readonly name: string;
  readonly box: Rect;
}

export interface Scene {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly shapes: readonly Shape[];
  readonly labels: readonly Label[];
  readonly controls: readonly Control[];
  /** The id of the control that has the keyboard. */
  readonly focus?: string | undefined;
}

/** Its area leaves out the taskbar, and is in the screen's own pixels. */
export interface Monitor {
  readonly area: Rect;
  readonly scale: number;
}

/** The user's own colours, in high contrast. */
export type Contrast = Readonly<Record<'window' | 'text' | 'highlight' | 'highlightText', number>>;
export type Theme = 'light' | 'dark' | Contrast;

export type Key = 'up' | 'down' | 'next' | 'previous' | 'enter' | 'escape';

/** Points are in the screen's own pixels. */
export type Input =
  | { readonly type: 'move' | 'down' | 'up'; readonly at: Point }
  | { readonly type: 'wheel'; readonly rows: number }
  | { readonly type: 'key'; readonly key: Key }
  /** A screen reader presses a control. */
  | { readonly type: 'invoke'; readonly id: string }
  /** A press ends with no release, as when the screen is locked during a drag. */
  | { readonly type: 'cancel' }
  /** `summon` is the hotkey, `open` the tray icon, and `refresh` the timer or a change of the screen. */
  | { readonly type: 'leave' | 'blur' | 'summon' | 'open' | 'refresh' };

/** Without a choice or items it is a separator. */
export interface MenuItem<Choice> {
  readonly label?: string;
  readonly isChecked?: boolean;
  readonly choice?: Choice;
  readonly items?: readonly MenuItem<Choice>[];
}

export const contains = ({ x, y, width, height }: Rect, point: Point): boolean =>
  point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;

export const inset = ({ x, y, width, height }: Rect, by: number): Rect => ({
  x: x + by,
  y: y + by,
  width: width - 2 * by,
  height: height - 2 * by,
});

/** In whole pixels, so that edges stay sharp. */
export function scaled({ x, y, width, height }: Rect, scale: number): Rect {
  const [left, top] = [Math.round(x * scale), Math.round(y * scale)];
  return {
    x: left,
    y: top,
    width: Math.round((x + width) * scale) - left,
    height: Math.round((y + height) * scale) - top,
  };
}
