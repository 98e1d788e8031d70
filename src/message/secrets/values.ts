// Finds the value that follows a lead such as `password=`.
import { matchAt } from '../shell.ts';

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

export interface Span {
  start: number;
  end: number;
}

export function valuesAfter(text: string, { lead, applies, spares }: Rule): Span[] {
  const spans = [];
  for (let match = lead.exec(text); match; match = lead.exec(text)) {
    if (applies && !applies(match)) continue;
    const found = valueAt(text, lead.lastIndex, match.groups?.quote);
    const end = found.start + found.value.length;
    const head = { ...found, value: found.value.slice(0, 200) };
    if (!isHarmless(head.value, text[found.start - 1]) && !spares?.(match, head))
      spans.push({ start: found.start, end });
    lead.lastIndex = end;
  }
  return spans;
}

export function matches(text: string, pattern: RegExp, isSecret?: (match: string, index: number) => boolean): Span[] {
  const spans = [];
  for (const { 0: match, index } of text.matchAll(pattern)) {
    if (!isSecret || isSecret(match, index)) spans.push({ start: index, end: index + match.length });
  }
  return spans;
}

/** Terms whose digits do not make a password of the name that holds them. */
const TERM =
  /(?:base|sha|md|aes|rsa|[hre]s|utf|u?int|float|win|arm|amd|x|ipv|tls|http|oauth|argon|pbkdf|ed|pkcs|ubuntu|python|node|net|log|neo|fido)-?(?:1|2|3|4|5|6|8|12|16|2[024](?:04)?|32|64|86|128|256|384|509|512|2048|4096|25519)(?!\d)|[vV]\d{1,2}(?![a-z\d])|^S3(?=[A-Z])|EC2|[kK]8s|[eE]2[eE]|i18n|2FA|Auth0/gi;
const NO_PASSWORD =
  /[\s/\\=:]|\.[a-z]\w{0,7}\.?$|\d\.\d|^[\da-f-]+\.?$|^\d+[A-Za-z-]+\.?$|^\d{4}-\d\d|^Standard_|^\d{8}|^[a-z-]+[@#]\d{1,2}$|^[a-z][\w.-]*[a-z\d]@[a-z][a-z\d.-]*$/;

/** Letters and digits as people mix them in a password, but no file, address, version, hash or lower-case name. */
export function isPasswordLike(word: string): boolean {
  if (word.length < 6 || NO_PASSWORD.test(word)) return false;
  const own = word.replace(TERM, '');
  if (!/[a-z]/.test(own) || !/\d/.test(own)) return false;
  return /[A-Z!#%^@]/.test(own) || /^[a-z]{4,}\d{3,}\.?$|^[a-z]+[0134][a-z]{2,}[a-z\d]*$/.test(own);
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
  // The quote may in truth have closed a string, as in `read -p "Password: " name`.
  const value = /^\s|^[;&|]\s/.test(content) && opening !== "'" ? '' : before(SUBSTITUTION, content);
  return { start, value, isQuoted: true };
}

function bareValue(text: string, start: number): string {
  const word = matchAt(BARE_CONTENT, text, start);
  const isCall = text[start + word.length] === '(' && /^[a-z_.]+$/i.test(word);
  return isCall ? '' : before(/(?:\*\*)?(?:(?<=[!-~])[가-힣]{1,6})?[$,.}\]\\]{0,4}$/, word);
}

const before = (pattern: RegExp, text: string): string => text.slice(0, pattern.exec(text)?.index);
