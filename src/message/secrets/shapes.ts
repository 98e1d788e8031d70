// Secrets that give themselves away: private keys, random or prefixed tokens, and the secret parts of URLs.
import { matches, type Rule, type Span, valuesAfter } from './values.ts';

const anyOf = (...patterns: RegExp[]): string => `(?:${patterns.map(({ source }) => source).join('|')})`;

/** Those that can be too short or too regular to pass for random. */
const TOKEN_HEAD = anyOf(
  /(?:gh[pousr]|github_pat|[sr]k_(?:live|test)|whsec)_\w{10}/,
  /(?:sk|xox[a-z]|xapp|gl[a-z]{2,3}|tskey)-(?=[a-z_-]{0,40}[A-Z\d])[\w-]{16}/,
  /(?:shpat_|sbp_|dop_v1_|dapi|tk_)[a-z\d]{28}/,
  /A[KS]IA[A-Z\d]{16}|\d{8,10}:AA[\w-]{30}/,
  /(?=[A-Z\d-]{0,18}[G-Z])(?=[A-Z-]{0,18}\d)(?:[A-Z\d]{4,5}-){3}[A-Z\d]{4}/,
  /(?<![_-])eyJ[\w-]{8}[\w-]*\.[\w-]+\./,
);
const TOKEN = new RegExp(String.raw`(?:(?<![A-Za-z\d])|(?<=\\n))${TOKEN_HEAD}[\w-]*(?:\.[\w-]{16}[\w-]*){0,4}`, 'g');

const LONG_WORD = /(?:(?<![\w+/\\-])|(?<=\\n)|(?<=\\)(?!n))[\w+/-]{16}[\w+/-]*={0,2}/g;
const PATH_PART = /[\w+-]{16}[\w+-]*={0,2}/g;
const SYLLABLE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
/** Digests, public keys and ids are as random as secrets. */
const PUBLIC = /^(?:sha\d+-|h1|AAAA|pk_|0x|(?:cus|pi|ch|sub|price|prod|evt|req|msg|acct|dpl|prj)_)/;
const BEFORE_PUBLIC = /(?:sha\d+[:-]|h1:|base64,|(?:\b|_)id\W{1,3}|\/d\/|\/folders\/|\/ipfs\/|\/store\/)$/i;

/** Only lines of Base64 are the key: anything else between its markers could be a command. */
const PRIVATE_KEY = /PRIVATE KEY(?: BLOCK)?-----((?:[\w\s+/=:,."'\\]|-(?!--)){1,8000})/g;
const KEY_LINES =
  /(?<![\w+/\\])(?:[A-Za-z\d+/]{16}[A-Za-z\d+/]*=*(?:\r?\n|\\n)?)+(?:[A-Za-z\d+/]{2,15}=+|(?=[a-z]{0,14}[A-Z\d])(?:[A-Za-z\d+/]{4}){1,3}$)?|(?<=\\n)[A-Za-z\d+/=]+/gm;

/** What follows the colon is no password if it is a port, a drive's path or a variable. */
const URL_PASSWORD =
  /(?<=:\/\/[^\s/:"']{0,128}:)(?!\d+[/?#;&|]|[/\\]|\$\{?\w+\}?@)(?:[^\s@:"'`(]|:(?!\/\/)|(?<!\$)\(){1,256}(?:@[^\s/@"'`(;&|]{0,64}){0,3}(?=@)/g;
const URL_TOKEN = /(?<=:\/\/)[\w-]{32,256}(?=@)/g;
const DSN_PASSWORD = /(?<=\w:)[^\s:"']{1,128}(?=@tcp\()/g;
const COOKIES =
  /(?<=cookie\\?["']?[:= ] ?\\?["']?)[\w.-]+=(?!\$)[^\s;&|<>()'"`\\]+(?:; ?[\w.-]+=[^\s;&|<>()'"`\\$]*){0,64}/gi;

const LEADS = anyOf(
  /hooks\.(?:slack|zapier)\.com\/\w+\/|discord(?:app)?\.com\/api\/(?:v\d+\/)?webhooks\//,
  /webhook\.office\.com\/|api\.telegram\.org\/bot|ifttt\.com\/trigger\//,
  /[?&](?:key|appid|sig|(?:x-\w{1,8}-)?signature|jwt|session_?id|code(?==[\w%-]{16}))=/,
  /\bBearer +(?=[\w.~+/-]{20}|(?=[\w.~+/-]{8})[a-z._-]{0,20}\d)/,
);
const CONTEXT: Rule = { lead: new RegExp(LEADS, 'gi') };

export const secretsByShape = (text: string): Span[] => [
  ...[TOKEN, URL_PASSWORD, URL_TOKEN, DSN_PASSWORD, COOKIES].flatMap((pattern) => matches(text, pattern)),
  ...valuesAfter(text, CONTEXT),
  ...[...text.matchAll(PRIVATE_KEY)].flatMap(({ 0: key, index }) => shifted(matches(key, KEY_LINES), index)),
  ...[...text.matchAll(LONG_WORD)].flatMap(({ 0: word, index }) => randomParts(text, word, index)),
];

const shifted = (spans: Span[], by: number): Span[] =>
  spans.map(({ start, end }) => ({ start: start + by, end: end + by }));

/** Slashes belong to Base64, unless words stand between them as in a path. */
function randomParts(text: string, word: string, index: number): Span[] {
  const isPublic = (part: string, at: number): boolean =>
    PUBLIC.test(part) || BEFORE_PUBLIC.test(text.slice(Math.max(0, at - 12), at));
  if (isPublic(word, index)) return [];
  const isPath = /(?:^|\/)[a-z_-]{3,20}\/|^\//.test(word);
  if (!isPath && isRandom(word)) return [{ start: index, end: index + word.length }];
  return shifted(
    matches(word, PATH_PART, (part, at) => isRandom(part) && !isPublic(part, index + at)),
    index,
  );
}

/** A name is made of words, while random text changes between capitals, small letters and digits every other step. */
function isRandom(word: string): boolean {
  const sample = word.slice(0, 200);
  const syllables = sample.match(SYLLABLE) ?? [];
  const length = syllables.join('').length;
  if (!/[A-Z]/.test(sample) || !/[a-z]/.test(sample)) {
    const run = /[A-Z\d]{28,}|[a-z\d]{28,}/.exec(sample)?.[0] ?? '';
    return /[g-z]/i.test(run) && syllables.length > 8 && length / syllables.length < 3.5;
  }
  const changes = sample.match(/[a-z][A-Z\d]|\d[A-Za-z]|[A-Z]\d/g)?.length ?? 0;
  const isChoppy = length / syllables.length < (/\d/.test(sample) && length > 30 ? 2.8 : 2.4);
  return isChoppy && changes >= 5 && changes > 2 * (sample.match(/[_/-]/g)?.length ?? 0);
}
