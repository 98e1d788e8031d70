import { createScanner, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';

export type Path = readonly (string | number)[];

export interface Token {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

export class SettingsSyntaxError extends Error {
  readonly line: number;
  /** In plain words, such as "a comma is missing". */
  override readonly cause: string;

  constructor(text: string, offset: number, cause: string) {
    const line = text.slice(0, offset).split(/\r\n?|\n/).length;
    super(`${cause} at line ${line}`);
    this.line = line;
    this.cause = cause;
  }
}

const causes: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'there is text outside double quotes',
  PropertyNameExpected: 'a key in double quotes is missing',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is text after the closing }',
  UnexpectedEndOfComment: 'a comment is not closed',
  UnexpectedEndOfString: 'a closing quote is missing',
  UnexpectedEndOfNumber: 'a number is incomplete',
  InvalidUnicode: 'a backslash is not doubled',
  InvalidEscapeCharacter: 'a backslash is not doubled',
  InvalidCharacter: 'a string holds a raw tab or control character',
};

const commentStringOrNumber = /\/\/[^\r\n]*|\/\*[^]*?\*\/|("[^"\\]*(?:\\[^][^"\\]*)*")|([-+\d][-+.\deE]*)/g;
const controlCharacter = /[\0-\x1f]/g;

const numberOf = (source: string): number => (source === '-' ? 0 : Number(source));

/** Hides what only jsoncpp accepts (raw line breaks in strings, numbers such as 01), keeping every offset. */
const masked = (text: string): string =>
  text.replace(commentStringOrNumber, (source, string?: string, number?: string) => {
    if (string) return string.replace(controlCharacter, ' ');
    return number && Number.isFinite(numberOf(number)) ? '1'.repeat(number.length) : source;
  });

const withBlankBom = (text: string): string => text.replace(/^\uFEFF/, ' ');

/** The syntax tree, or undefined for a text without a value. `loose` admits all that any dialect does. */
export function treeOf(text: string, { loose = true } = {}): Node | undefined {
  const errors: ParseError[] = [];
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  const root = parseTree(withBlankBom(loose ? masked(text) : text), errors, options);
  const [first] = errors;
  if (first) {
    const isClosed = errors.every(({ error }) => printParseErrorCode(error) !== 'CloseBraceExpected');
    const isPastRoot = root && isClosed && first.offset >= endOf(root);
    const cause = causes[printParseErrorCode(first.error)] ?? 'the text is not JSON';
    if (!(loose && isPastRoot)) throw new SettingsSyntaxError(text, first.offset, cause);
  }
  if (root && root.type !== 'object') throw new SettingsSyntaxError(text, root.offset, 'the opening { is missing');
  return root;
}

/** The tokens that start between two offsets: comments too, but no white space. */
export function tokensOf(text: string, from: number, to: number): Token[] {
  const scanner = createScanner(withBlankBom(masked(text.slice(from, to))));
  const tokens: Token[] = [];
  while (from + scanner.getPosition() < to) {
    scanner.scan();
    const [start, end] = [from + scanner.getTokenOffset(), from + scanner.getPosition()];
    if (text.slice(start, end).trim()) tokens.push({ text: text.slice(start, end), start, end });
  }
  return tokens;
}

export const isComment = (token: Token): boolean => token.text.startsWith('/');

export const endOf = (node: Node): number => node.offset + node.length;

export const sourceOf = (text: string, node: Node): string => text.slice(node.offset, endOf(node));

/** Reads from `text`, as the tree's own values are those of the masked copy. */
export function valueOf(text: string, node: Node): unknown {
  const children = node.children ?? [];
  switch (node.type) {
    case 'object':
      return Object.fromEntries(children.map((property) => valueOf(text, property) as [string, unknown]));
    case 'array':
    case 'property':
      return children.map((child) => valueOf(text, child));
    case 'number':
      return numberOf(sourceOf(text, node));
    default:
      return JSON.parse(sourceOf(text, node).replace(controlCharacter, (raw) => JSON.stringify(raw).slice(1, -1)));
  }
}

/** Of duplicate keys the last one counts, where the library's own look-up takes the first. */
export function nodeAt(root: Node | undefined, path: Path): Node | undefined {
  return path.reduce<Node | undefined>((node, key) => {
    if (typeof key === 'number') return node?.type === 'array' ? node.children?.[key] : undefined;
    if (node?.type !== 'object') return undefined;
    return node.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
  }, root);
}
