// Masks the value that follows a lead such as `password=`, and never the command after it.
export const MASK = '•••';

/** The scheme of an Authorization header says how, not who. */
const SCHEME = /(?:(?:Bearer|Basic|Token|Bot|Digest|Negotiate|NTLM|ApiKey|OAuth) +)?/iy;
const OPENING_QUOTE = /\\?"|'|(?<=[ *])`(?=[^\s`]+`)|/y;
const CONTENT: Record<string, RegExp> = {
  '"': /(?:[^"\\\n]*\\.){0,32}[^"\\\n]*/y,
  '\\"': /[^"\\\n]*/y,
  "'": /[^'\n]*/y,
  '`': /[^`\n]*/y,
};
const BARE_CONTENT = /[^\s;&|<>()'"`{]*(?:(?<=\w)\{[^\s;&|<>()'"`{]*){0,8}/y;

const SUBSTITUTION = /\$[({]|`/;
const OPERATOR = /[;&|<>]/;
const VARIABLE = /^(?:\$(?:env:)?[a-z_]\w*(?:$|[./\\:@])|\$\d?$|%\w+%|\{\{|<[a-z _-]+>|process\.env|os\.environ)/i;
const PATH = /^(?:(?:~|\.\.?|[A-Za-z]:)[\\/]|\/[a-z._-]+(?:\/|$))/;
const KEYWORD =
  /^(?:true|false|null|none|undefined|yes|no|string|str|await|new|flag|option|bearer|expired|invalid|missing|required|\W)$/i;

export interface Value {
  start: number;
  value: string;
  isQuoted: boolean;
}

export interface Rule {
  /** Ends where the value begins. If it has passed the value's opening quote, it captures that as `quote`. */
  lead: RegExp;
  applies?: (lead: RegExpExecArray) => boolean;
  spares?: (lead: RegExpExecArray, value: Value) => boolean;
}

export function maskAfter(text: string, { lead, applies, spares }: Rule): string {
  let masked = '';
  let copied = 0;
  for (let match = lead.exec(text); match; match = lead.exec(text)) {
    if (applies && !applies(match)) continue;
    const found = valueAt(text, lead.lastIndex, match.groups?.quote);
    const end = found.start + found.value.length;
    if (!isHarmless(found.value, text[found.start - 1]) && !spares?.(match, found)) {
      masked += text.slice(copied, found.start) + MASK;
      copied = end;
    }
    lead.lastIndex = end;
  }
  return masked + text.slice(copied);
}

function isHarmless(value: string, quote: string | undefined): boolean {
  const isLiteralDollar = quote === "'" && value.startsWith('$');
  return !value || (VARIABLE.test(value) && !isLiteralDollar) || PATH.test(value) || KEYWORD.test(value);
}

function valueAt(text: string, index: number, passedQuote = ''): Value {
  const opening = passedQuote ? '' : matchAt(OPENING_QUOTE, text, index);
  const start = index + opening.length + matchAt(SCHEME, text, index + opening.length).length;
  const quoted = CONTENT[passedQuote || opening];
  if (!quoted) return { start, value: bareValue(text, start), isQuoted: false };
  const content = matchAt(quoted, text, start);
  const isSure = /^["']$/.test(opening) && isWholeString(text, index, start + content.length);
  return { start, value: isSure ? before(SUBSTITUTION, content) : literalPart(content), isQuoted: true };
}

/** No command is shown this far in, so there is nothing to hide behind a mask. */
const SHOWN_LENGTH = 2000;
const CLOSED_STRINGS = /^(?:[^"'`]|(?<!\\)'[^']*'|(?<!\\)"[^"`]*(?<!\\)")*$/;

/** The quote at `open` surely opens a string, and the one at `close` ends it and its word. */
const isWholeString = (text: string, open: number, close: number): boolean =>
  text[close] === text[open] &&
  /^[\s;&|,)}]?$/.test(text[close + 1] ?? '') &&
  (open > SHOWN_LENGTH || CLOSED_STRINGS.test(text.slice(0, open)));

/** The quote may in truth have closed a string, as in `echo "token="; rm -rf "$dir"`, so what could run stays. */
function literalPart(content: string): string {
  if (/^[\s;&|]/.test(content)) return '';
  const literal = before(SUBSTITUTION, content);
  return /\s/.test(literal) ? before(OPERATOR, literal).trimEnd() : literal;
}

function bareValue(text: string, start: number): string {
  const word = matchAt(BARE_CONTENT, text, start);
  const isCall = text[start + word.length] === '(' && /^[a-z_.]+$/i.test(word);
  return isCall ? '' : before(/(?:\*\*)?[$,.}\]\\]{0,4}$/, word);
}

const before = (pattern: RegExp, text: string): string => text.slice(0, pattern.exec(text)?.index);

export function matchAt(sticky: RegExp, text: string, index: number): string {
  sticky.lastIndex = index;
  return sticky.exec(text)?.[0] ?? '';
}
