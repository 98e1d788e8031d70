// Paints shapes with smooth edges at any scale, from each pixel's distance to the shape's outline.
import { inset, type Point, type Rect, scaled, type Shape } from './scene.ts';

/** Negative inside the shape. */
type Distance = (x: number, y: number) => number;

/** `pixels` are rows of `width`, with premultiplied alpha. A shape replaces what lies under it. */
export function paint(pixels: Uint32Array, width: number, shapes: readonly Shape[], scale: number): void {
  for (const shape of shapes) {
    const [bounds, distance] = 'box' in shape ? ofBox(shape, scale) : ofLine(shape, scale);
    const edge = ('blur' in shape && shape.blur ? shape.blur * scale : 1) / 2;
    const { x: left, y: top, ...size } = scaled(inset(bounds, -edge - 1), 1);
    const [right, bottom] = [Math.min(width, left + size.width), Math.min(pixels.length / width, top + size.height)];
    for (let y = Math.max(0, top); y < bottom; y++) {
      for (let x = Math.max(0, left), run; x < right; x += run) {
        const away = distance(x + 0.5, y + 0.5);
        const at = y * width + x;
        // The pixels nearer than the outline are all like this one.
        run = Math.min(right - x, Math.max(1, Math.floor(Math.abs(away) - edge)));
        const cover = 0.5 - away / edge / 2;
        if (cover >= 1) pixels.fill(shape.colour, at, at + run);
        else if (cover > 0) pixels[at] = mix(pixels[at]!, shape.colour, edge > 0.5 ? cover * cover : cover);
      }
    }
  }
}

function ofBox({ box, radius }: { box: Rect; radius: number }, scale: number): [Rect, Distance] {
  const bounds = scaled(box, scale);
  const [halfWidth, halfHeight] = [bounds.width / 2, bounds.height / 2];
  const corner = Math.min(radius * scale, halfWidth, halfHeight);
  return [
    bounds,
    (x, y) => {
      const dx = Math.abs(x - bounds.x - halfWidth) - halfWidth + corner;
      const dy = Math.abs(y - bounds.y - halfHeight) - halfHeight + corner;
      return (dx > 0 && dy > 0 ? Math.sqrt(dx * dx + dy * dy) : Math.max(dx, dy)) - corner;
    },
  ];
}

function ofLine({ line, thickness }: { line: readonly Point[]; thickness: number }, scale: number): [Rect, Distance] {
  const [xs, ys] = [line.map(({ x }) => x * scale), line.map(({ y }) => y * scale)];
  const [left, top, reach] = [Math.min(...xs), Math.min(...ys), (thickness * scale) / 2];
  return [
    inset({ x: left, y: top, width: Math.max(...xs) - left, height: Math.max(...ys) - top }, -reach),
    (x, y) => {
      let nearest = Infinity;
      for (let to = 0, from = 0; to < xs.length; from = to++) {
        const px = x - xs[from]!;
        const py = y - ys[from]!;
        const dx = xs[to]! - xs[from]!;
        const dy = ys[to]! - ys[from]!;
        const along = Math.min(1, Math.max(0, (px * dx + py * dy) / (dx * dx + dy * dy) || 0));
        nearest = Math.min(nearest, (px - dx * along) ** 2 + (py - dy * along) ** 2);
      }
      return Math.sqrt(nearest) - reach;
    },
  ];
}

/** The colour that lies `share` of the way from one to the other. */
export function mix(from: number, to: number, share: number): number {
  let colour = 0;
  for (let shift = 0; shift < 32; shift += 8)
    colour |= Math.round(((from >>> shift) & 255) * (1 - share) + ((to >>> shift) & 255) * share) << shift;
  return colour >>> 0;
}
