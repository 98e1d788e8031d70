// A request in full, a screen at a time, and how much of it has been on screen.
import type { Part, Question } from '../../agents/answer.ts';
import type { Review } from '../../transport/protocol.ts';
import { wrap } from './columns.ts';

export interface Size {
  readonly columns: number;
  readonly rows: number;
}

export interface Line {
  readonly text: string;
  readonly style: 'heading' | 'plain' | 'added' | 'removed';
  /** It goes on from the line above. */
  readonly isWrapped: boolean;
  /** Places in the whole text, which stay true at another width. */
  readonly start: number;
  readonly end: number;
}

export interface Reader {
  readonly review: Review;
  /** To the questions before the one that is shown. */
  readonly replies: readonly (readonly string[])[];
  /** The numbers of the options that are ticked. */
  readonly ticked: readonly number[];
  readonly lines: readonly Line[];
  readonly top: number;
  /** Everything before this place has been on screen. */
  readonly seen: number;
}

const HEADINGS: Readonly<Record<Part['kind'], string>> = {
  command: 'Command',
  reason: 'Reason',
  folder: 'Folder',
  file: 'File',
  diff: 'Change',
  tool: 'Tool',
  arguments: 'Arguments',
  plan: 'Plan',
};

/** Below the heading, and above the note and two lines of keys. */
export const bodyRows = ({ rows }: Size): number => rows - 4;
export const isTooSmall = (size: Size): boolean => size.columns < 30 || bodyRows(size) < 1;

export const questionOf = ({ review, replies }: Pick<Reader, 'review' | 'replies'>): Question | undefined =>
  review.questions[replies.length];
export const isAllSeen = ({ lines, seen }: Reader): boolean => seen >= (lines.at(-1)?.end ?? 0);

export const openReader = (review: Review, size: Size, replies: Reader['replies'] = []): Reader =>
  refit({ review, replies, ticked: [], lines: [], top: 0, seen: 0 }, size);

export function refit(reader: Reader, size: Size): Reader {
  const place = reader.lines[reader.top]?.start ?? 0;
  const lines = linesOf(reader, Math.max(10, size.columns - 3));
  return scroll({ ...reader, lines, top: lines.findLastIndex(({ start }) => start <= place) }, 0, size);
}

export function scroll(reader: Reader, by: number, size: Size): Reader {
  const top = Math.max(0, Math.min(reader.top + by, reader.lines.length - bodyRows(size)));
  const shown = isTooSmall(size) ? [] : reader.lines.slice(top, top + bodyRows(size));
  const followsOn = shown[0] && shown[0].start <= reader.seen;
  return { ...reader, top, seen: followsOn ? Math.max(reader.seen, shown.at(-1)!.end) : reader.seen };
}

function linesOf(reader: Reader, columns: number): Line[] {
  const lines: Line[] = [];
  function add(whole: string, style: Line['style']): void {
    wrap(whole.replaceAll('\t', '    '), columns).forEach((text, index, pieces) => {
      const start = lines.at(-1)?.end ?? 0;
      const end = start + text.length + (index === pieces.length - 1 ? 1 : 0);
      lines.push({ text, style, isWrapped: index > 0, start, end });
    });
  }
  function section(heading: string, text: string, isDiff = false): void {
    add(heading, 'heading');
    for (const line of text.split('\n'))
      add(line, isDiff && line[0] === '+' ? 'added' : isDiff && line[0] === '-' ? 'removed' : 'plain');
  }

  for (const { kind, text } of reader.review.parts) section(HEADINGS[kind], text, kind === 'diff');
  const [question, count] = [questionOf(reader), reader.review.questions.length];
  if (question) section(count > 1 ? `Question ${reader.replies.length + 1} of ${count}` : 'Question', question.text);
  const options = question?.options.map(({ label, description }, index) =>
    [`${index + 1}  ${label}`, description].filter(Boolean).join(': ').replaceAll('\n', '\n     '),
  );
  if (options?.length) section('Options', options.join('\n'));
  return lines;
}
