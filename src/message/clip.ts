// Makes an agent's text fit for one line of a notification.
const ELLIPSIS = '…';

/** Colours and cursor movements. */
export const ANSI_CONTROL = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\(B/g;
/** Window titles, link targets and the like: sequences that enclose text. */
const ANSI_STRING = /\x1b[\]P^_X][^\x07\x1b\n]*(?:\x07|\x1b\\)/g;
/** Controls other than white space, what XML forbids, and the bidi controls that reorder what is read. */
const UNPRINTABLE = /[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\p{Cs}\ufffe\uffff\u202a-\u202e\u2066-\u2069]/gu;
const SPACE_TO_COLLAPSE = /\s\s+|[^\S ]/g;
/** What shows as nothing, passes for a space or reorders what is read. */
const INVISIBLE = /(?![\n\t ])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800\ufffe\uffff]/gu;
/** ASCII, kana, Han and whole Hangul syllables: two of these in a row are never one grapheme. */
const SEPARATE_PAIR = /^[ -~ぁ-ゖァ-ヺ一-鿿가-힣]{2}/;

/** At most `maxBytes` of UTF-8, the closing "…" included. A grapheme is kept whole or left out. */
export function clip(text: string, maxBytes: number): string {
  if (text.length <= maxBytes && Buffer.byteLength(text) <= maxBytes) return text;
  const room = maxBytes - Buffer.byteLength(ELLIPSIS);
  if (room < 0) return '';
  const head = text.slice(0, room + 2);
  const { read } = new TextEncoder().encodeInto(head, new Uint8Array(room));
  return head.slice(0, graphemeStart(head, read)).trimEnd() + ELLIPSIS;
}

export function oneLine(text: string): string {
  return printable(text.replace(ANSI_STRING, '')).replace(SPACE_TO_COLLAPSE, ' ').trim();
}

/** Shows invisible, bidi and control characters as `\x1b` or `\u{200b}`. Line feeds, tabs and all else stay. */
export const withEscapes = (text: string): string =>
  text.replace(INVISIBLE, (char) => {
    const code = char.codePointAt(0)!;
    return code < 0x80 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u{${code.toString(16)}}`;
  });

/** A command with nothing unseen in it, and no stretch of blanks to push its end out of view. */
export function visibleCommand(text: string): string {
  // PowerShell ends a line at a lone carriage return too.
  const escaped = withEscapes(text.replaceAll('\r\n', '\n').replaceAll('\r', '\r\n')).replace(/[ \t]{9}[ \t]*/g, ' ');
  return escaped.includes('\n') ? escaped.trim() : escaped;
}

export const markLineBreaks = (text: string): string =>
  text.replace(/\s+/g, (space) => (space.includes('\n') ? ' ⏎ ' : space));

/** Like `oneLine`, but shows line breaks and escape sequences, since a shell would act on both. */
export const commandLine = (text: string): string => markLineBreaks(visibleCommand(text));

/** What XML can hold and a terminal can safely show, with its spaces and line breaks as they were. */
export function printable(text: string): string {
  return text
    .replace(ANSI_CONTROL, '')
    .replace(UNPRINTABLE, '')
    .replace(/[\v\f\x85]/g, '\n');
}

function graphemeStart(text: string, index: number): number {
  // The first segmenter of a process takes milliseconds to load its rules.
  if (index === 0 || SEPARATE_PAIR.test(text.slice(index - 1))) return index;
  return new Intl.Segmenter().segment(text).containing(index)?.index ?? index;
}
