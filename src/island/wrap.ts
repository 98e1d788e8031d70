export interface Wrapped {
  readonly lines: readonly string[];
  /** Nothing has been left out. */
  readonly isWhole: boolean;
}

/** Breaks text into at most `most` lines, after a space where there is one. What does not fit gives way to "…". */
export function wrap(text: string, width: number, most: number, widthOf: (character: string) => number): Wrapped {
  const fitting = (characters: readonly string[], room: number): number => {
    const end = characters.findIndex((character) => character === '\n' || (room -= widthOf(character)) < 0);
    return end < 0 ? characters.length : end;
  };
  const lines: string[] = [];
  for (const rest = [...text]; rest.length > 0;) {
    const end = fitting(rest, width);
    if (end < rest.length && lines.length === most - 1) {
      const kept = rest.slice(0, fitting(rest, width - widthOf('…')));
      return { lines: [...lines, `${kept.join('').trimEnd()}…`], isWhole: false };
    }
    const afterSpace = rest.lastIndexOf(' ', end - 1) + 1;
    const taken = rest[end] === '\n' ? end + 1 : end < rest.length && afterSpace > end / 2 ? afterSpace : end || 1;
    lines.push(rest.splice(0, taken).join('').replace('\n', ''));
  }
  return { lines, isWhole: true };
}
