// Reads the last part of a Markdown answer as passages of plain text.
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { oneLine } from './clip.ts';
import { maskSecrets } from './secrets.ts';
import { MASK } from './secrets/values.ts';

export interface Passage {
  text: string;
  /** False for a list, table or code block. */
  isProse: boolean;
}

// The lexer's time grows faster than its input, so it is given little, and nothing nested.
const TAIL_LENGTH = 4000;
const TAIL_LINES = 120;
const MAX_BLOCKS = 5;
const MAX_LINES = 12;
const MAX_COLUMNS = 12;
const MAX_MARKS = 60;
const NESTING = /^[ \t>]*(?:((?:[-+*]|\d{1,9}[.)]) )(?:[ \t>]|[-+*](?=\s)|\d{1,9}[.)](?=\s))*)?/gm;
const FENCE = /^(?:```|~~~)/gm;
const INLINE_MARK = /[*_`[<\\~]/g;
/** A new line starts a new step of the agent's work, unless it only wraps a sentence. */
const STEP_BREAK = /(?<=[.!?:])\n|\n(?![a-z])/;

export function closingPassages(markdown: string): Passage[] {
  const blocks = new Lexer().blockTokens(tailOf(markdown)) as MarkedToken[];
  return blocks
    .filter(({ type }) => type !== 'space')
    .slice(-MAX_BLOCKS)
    .flatMap(passagesOf)
    .filter(({ text }) => text);
}

function tailOf(markdown: string): string {
  const text = markdown.trimEnd();
  const lines = text.slice(-TAIL_LENGTH).split(/\r?\n|\r/);
  if (text.length > TAIL_LENGTH) lines[0] = `…${lines[0]}`;
  const tail = lines
    .slice(-TAIL_LINES)
    .join('\n')
    .replace(/[ \t]+/g, ' ')
    .replace(NESTING, (_, bullet) => (bullet ? '- ' : ''));
  const fences = tail.match(FENCE) ?? [];
  const isCut = text.length > TAIL_LENGTH || lines.length > TAIL_LINES;
  // An odd number of fences means that the cut fell inside a code block.
  return isCut && fences.length % 2 === 1 ? `${fences[0]}\n${tail}` : tail;
}

function passagesOf(block: MarkedToken): Passage[] {
  switch (block.type) {
    case 'paragraph':
    case 'text':
    case 'html':
      return block.text
        .split(STEP_BREAK)
        .slice(-MAX_LINES)
        .map((line) => ({ text: plain(line), isProse: true }));
    case 'heading':
      return [{ text: plain(block.text).replace(/(?<=[^.!?:])$/, ':'), isProse: true }];
    case 'list':
      return [
        listing(block.items.map(({ text, checked }) => `${checked === false ? '☐ ' : ''}${text.split(FENCE)[0]}`)),
      ];
    case 'table':
      return [listing(block.rows.slice(0, MAX_LINES + 1).map((cells) => rowText(cells, block.header)))];
    case 'code':
      return [{ text: oneLine(block.text), isProse: false }];
    default:
      return [];
  }
}

/** Only its heading, which is not shown, tells that a cell is a secret. */
const rowText = (cells: Tokens.TableCell[], headings: Tokens.TableCell[]): string =>
  cells
    .slice(0, MAX_COLUMNS)
    .map(({ text }, column) =>
      text && maskSecrets(`${headings[column]?.text} ${text}`).includes(MASK) && !text.includes(MASK) ? MASK : text,
    )
    .concat(cells.slice(MAX_COLUMNS).some(({ text }) => text) ? '…' : [])
    .filter(Boolean)
    .join(': ');

function listing(entries: string[]): Passage {
  const texts = entries.slice(0, MAX_LINES).map(plain).filter(Boolean);
  if (entries.length > MAX_LINES) texts.push('…');
  return {
    text: texts
      .map((text) => (/[.!?:。]$/.test(text) ? text : `${text};`))
      .join(' ')
      .replace(/;$/, ''),
    isProse: false,
  };
}

function plain(source: string): string {
  const marks = source.match(INLINE_MARK)?.length ?? 0;
  if (marks === 0 || marks > MAX_MARKS) return oneLine(source);
  const hasWindowsPath = /\\[\p{L}\d]|\b[A-Z]:\\/u.test(source);
  return oneLine(wordsOf(Lexer.lexInline(source), hasWindowsPath));
}

function wordsOf(tokens: Token[], keepsBackslashes: boolean): string {
  const words = (tokens as MarkedToken[]).map((token, index) => {
    switch (token.type) {
      case 'em':
      case 'strong':
      case 'del':
        return isMeantAsWritten(token.raw, tokens[index - 1]?.raw)
          ? token.raw
          : wordsOf(token.tokens, keepsBackslashes);
      case 'link':
        return wordsOf(token.tokens, keepsBackslashes);
      case 'codespan':
      case 'image':
        return token.text;
      case 'html':
        return /^<br ?\/?>$/i.test(token.raw) ? ' ' : token.raw;
      case 'escape':
        return keepsBackslashes ? token.raw : token.text;
      default:
        return token.raw;
    }
  });
  return words.join('');
}

/** `2*3*4`, `src/*.ts or lib/*.ts`, `__init__` and `~/a or b~` are valid emphasis, but nobody meant them so. */
const isMeantAsWritten = (raw: string, previous = ''): boolean =>
  /[\w/\\]$/.test(previous) || /^(?:__\w+__$|~[^~]|\*+[./])/.test(raw);
