// What the layout draws on.
import { mix } from '../platform/raster.ts';
import { type Control, type Font, inset, type Label, type Point, type Rect, type Shape } from '../platform/scene.ts';
import type { Palette } from './palette.ts';
import { wrap, type Wrapped } from './wrap.ts';

export type Command =
  | { readonly type: 'focus' | 'review'; readonly id: string }
  | { readonly type: 'press'; readonly token: string }
  | { readonly type: 'run'; readonly args: readonly string[] }
  | { readonly type: 'place'; readonly place: Point | undefined };

export interface Target extends Control {
  /** The session that it belongs to. */
  readonly row?: string;
  readonly action: Command | { readonly type: 'open' } | { readonly type: 'scroll'; readonly first: number };
}

export interface Style {
  readonly palette: Palette;
  readonly face: string;
  widthOf(character: string, font: Font): number;
  /** The ids of the targets under the pointer and with the keyboard. */
  readonly hover?: string | undefined;
  readonly focus?: string | undefined;
}

const FONTS = {
  title: { size: 14, weight: 600 },
  strong: { size: 13, weight: 600 },
  body: { size: 13, weight: 400 },
  small: { size: 12, weight: 400 },
};
type FontName = keyof typeof FONTS;

export const LINE = 20;

export class Sheet {
  readonly shapes: Shape[] = [];
  readonly labels: Label[] = [];
  readonly controls: Target[] = [];
  readonly style: Style;

  constructor(style: Style) {
    this.style = style;
  }

  /** Puts another sheet on top of this one. */
  add({ shapes, labels, controls }: Sheet): void {
    this.shapes.push(...shapes);
    this.labels.push(...labels);
    this.controls.push(...controls);
  }

  box(box: Rect, radius: number, colour: number, edge?: number, thickness = 1): void {
    if (edge === undefined) this.shapes.push({ box, radius, colour });
    else
      this.shapes.push(
        { box, radius, colour: edge },
        { box: inset(box, thickness), radius: radius - thickness, colour },
      );
  }

  /** A box that can be pressed, and that shows the pointer and the keyboard. */
  target(target: Target, radius: number, colour: number, edge?: number): void {
    const { palette, hover, focus } = this.style;
    this.controls.push(target);
    if (target.id === focus) this.box(inset(target.box, -3), radius + 3, palette.surface, palette.text, 2);
    const lit = colour === palette.surface ? palette.hover : mix(colour, palette.text, 0.06);
    this.box(target.box, radius, target.id === hover ? lit : colour, edge);
  }

  width(text: string, font: FontName): number {
    return Math.ceil([...text].reduce((sum, character) => sum + this.style.widthOf(character, this.#font(font)), 0));
  }

  wrap(text: string, font: FontName, width: number, most: number): Wrapped {
    const full = this.#font(font);
    return wrap(text, width, most, (character) => this.style.widthOf(character, full));
  }

  /** Writes one line, cut to `room`, and returns where it ends. */
  write(whole: string, font: FontName, colour: number, { x, y }: Point, room = Infinity): number {
    const [text] = room > LINE ? this.wrap(whole, font, room, 1).lines : [];
    if (!text) return x;
    const width = this.width(text, font);
    // A letter may lean past its own width.
    this.labels.push({ text, font: this.#font(font), colour, box: { x, y, width: width + 4, height: LINE } });
    return x + width;
  }

  #font(name: FontName): Font {
    return { face: this.style.face, ...FONTS[name] };
  }
}
