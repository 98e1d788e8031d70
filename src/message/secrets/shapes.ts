// Secrets that give themselves away: private keys, tokens with known prefixes, and the secret parts of URLs.
import { MASK, maskAfter, type Rule } from './values.ts';

const anyOf = (...patterns: RegExp[]): string => `(?:${patterns.map(({ source }) => source).join('|')})`;

const TOKEN_HEAD = anyOf(
  /(?:gh[pousr]|github_pat)_\w{16}/,
  /gl(?:pat|ptt|rt|dt)-[\w-]{16}/,
  /sk-(?=[a-z_-]{0,40}[A-Z\d])[\w-]{16}/,
  /(?:[sr]k_(?:live|test)|whsec)_\w{10}/,
  /(?:xox[a-z]|xapp)-[\w-]{10}/,
  /A[KS]IA[A-Z\d]{16}/,
  /(?:AIza|GOCSPX-|ya29\.|1\/\/0|pypi-AgE|AGE-SECRET-KEY-|ATATT|hvs\.|dckr_pat_|tskey-)[\w-]{20}/,
  /(?:npm|hf|gsk|r8|ntn|sbp|shpat|lin_api|dop_v1|tk)_[A-Za-z\d]{28}/,
  /(?:xai-|pplx-|dapi)[A-Za-z\d]{32}/,
  /SG\.[\w-]{16,32}\.[\w-]{16}/,
  /\d{8,10}:AA[\w-]{30}/,
  /(?<![_-])eyJ[\w-]{8}[\w-]*\.[\w-]+\./,
);
const TOKEN = new RegExp(String.raw`(?:(?<![A-Za-z\d])|(?<=\\n))${TOKEN_HEAD}[\w-]*(?:\.[\w-]{16}[\w-]*){0,4}`, 'g');

// A key may be cut short, so it ends where its lines stop looking like a key, not at a footer that may never come.
const KEY_LABEL = '[A-Z\\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----';
const KEY_GAP = /(?:[\s"',]|\\[rn]){0,40}/.source;
const KEY_LINE = anyOf(
  /(?:Proc-Type|DEK-Info|Version|Comment): [\w ,.-]*/,
  /[a-z/]*[A-Z\d+=][A-Za-z\d+/=]*/,
  /[a-z/]+(?=(?:\s|\\[rn]){0,40}-----END)/,
);
const PRIVATE_KEY = new RegExp(
  `-----BEGIN ${KEY_LABEL}(?:${KEY_GAP}${KEY_LINE}){0,1000}(?:${KEY_GAP}-----END ${KEY_LABEL})?`,
  'g',
);

/** What follows the colon is no password if it is a port, a drive's path or a variable. */
const URL_PASSWORD =
  /(:\/\/[^\s/:"']{0,128}:)(?!\d+[/?#;&|]|[/\\]|\$\{?\w+\}?@)(?:[^\s@:"'`(]|:(?!\/\/)|(?<!\$)\(){1,256}(?:@[^\s/@"'`(;&|]{0,64}){0,3}(?=@)/g;
const URL_TOKEN = /(:\/\/)[\w-]{32,256}(?=@)/g;
const DSN_PASSWORD = /(\w:)[^\s:"']{1,128}(?=@tcp\()/g;
const COOKIES =
  /(cookie\\?["']?[:= ] ?\\?["']?)[\w.-]+=(?!\$)[^\s;&|<>()'"`\\]+(?:; ?[\w.-]+=[^\s;&|<>()'"`\\$]*){0,64}/gi;

const LEADS = anyOf(
  /hooks\.(?:slack|zapier)\.com\/\w+\/|discord(?:app)?\.com\/api\/(?:v\d+\/)?webhooks\//,
  /webhook\.office\.com\/|api\.telegram\.org\/bot|ifttt\.com\/trigger\//,
  /[?&](?:key|appid|sig|(?:x-\w{1,8}-)?signature|jwt|session_?id|code(?==[\w%-]{16}))=/,
  /\bBearer +(?=[\w.~+/-]{20}|(?=[\w.~+/-]{8})[a-z._-]{0,20}\d)/,
);
const CONTEXT: Rule = { lead: new RegExp(LEADS, 'gi') };

export function maskKnownShapes(text: string): string {
  const masked = text
    .replace(PRIVATE_KEY, MASK)
    .replace(TOKEN, MASK)
    .replace(URL_PASSWORD, `$1${MASK}`)
    .replace(URL_TOKEN, `$1${MASK}`)
    .replace(DSN_PASSWORD, `$1${MASK}`)
    .replace(COOKIES, `$1${MASK}`);
  return maskAfter(masked, CONTEXT);
}
