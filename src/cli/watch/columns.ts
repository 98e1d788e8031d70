// Fits text to a terminal's columns.
import stringWidth from 'fast-string-width';

/** A character with the marks that sit on it. */
const CHARACTER = /\P{M}\p{M}*|\p{M}+/gu;

/** Breaks after a space where it can. The pieces together are the whole line. */
export function wrap(line: string, columns: number): string[] {
  const pieces: string[] = [];
  let [piece, width] = ['', 0];
  for (const character of line.match(CHARACTER) ?? []) {
    const more = stringWidth(character);
    if (width + more > columns) {
      const space = piece.lastIndexOf(' ');
      const end = space > piece.length / 2 ? space + 1 : piece.length;
      pieces.push(piece.slice(0, end));
      piece = piece.slice(end);
      width = stringWidth(piece);
    }
    piece += character;
    width += more;
  }
  return [...pieces, piece];
}

export function cut(text: string, columns: number): string {
  if (stringWidth(text) <= columns) return text;
  let [kept, width] = ['', 0];
  for (const character of text.match(CHARACTER) ?? []) {
    if ((width += stringWidth(character)) >= columns) break;
    kept += character;
  }
  return `${kept}…`;
}

export const pad = (text: string, columns: number): string =>
  text + ' '.repeat(Math.max(0, columns - stringWidth(text)));
