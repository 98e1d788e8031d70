// Values given to a name that sounds secret: in variables, flags, headers, settings files and connection strings.
import { matchAt } from '../shell.ts';
import { type Rule, type Span, type Value, valuesAfter } from './values.ts';

/** The lookahead is a cheap first sieve; `isSecretName` decides. */
const NAME =
  /(?<![\w-])(?=[\w-]{0,80}?(?:pass|pw|pat|secret|token|key|auth|cred|bearer|mnemonic|salt))(?<name>[\w-]{2,100})/
    .source;

// These three read a name in snake case.
const SECRET_ENDING =
  /(?:password|passwd|passphrase|secret|token|secret_key_base|secret_(?:string|value)|bearer|mnemonic|(?:api|access|secret|private|account|auth|app|client|master|license|encryption|signing|subscription)_?key|(?:^|_)(?:pass|pwd|pw|auth|authorization|credentials?)|_pat|(?:ssh|store|key|db|admin|root|require)(?:pass|pwd?))_?\d*$/;
const SECRET_IN_VARIABLE = /_key$|(?:^|_)salt$|(?:^|_)(?:password|secret|token|api_key)_/;
const ABOUT_A_SECRET =
  /^_*(?:no|max|min|num|has|is|use|ask|skip|show|pad|eos|bos|unk)_|(?:public|primary|foreign|sort|cache|partition)_key$|_(?:file|path|dir|url|uri|endpoint|name|id|arn|type|count|limit|length|size|ttl|expiry|header|enabled)$/;

const NO_DIGITS = /^[a-z][a-z'-]{0,19}$/i;
const SENTENCE_GOES_ON = /[.!?]|[,;]? [a-z]+\b(?!:)/iy;

/** Letters with digits, but no address, file, version or name such as SHA-256. */
const PASSWORD_LIKE = /^(?=.*\d)(?=.*[A-Za-z])(?!\w+:\/\/|.*\.\w{1,4}$|[A-Z]+-\d+$)[^\s\\]{6}/;
const JOINED_WORDS = /^[a-z\d]{1,11}(?:[-_./:][a-z\d]{1,11})+$/;
const KOREAN_NAME = /(?:비밀번호|암호|토큰|API 키)[은는을를]?/.source;
const LINK = /["'`*]{0,3}(?: (?:is|to|is now|set to|-Value))?(?:[:=>]\**| ) ?\**/.source;

/** Where the wording is loose, as in "with password X" or `KEY=X`, the value must look the part too. */
const LOOSE: Rule = {
  lead: new RegExp(`(?:${NAME}|${KOREAN_NAME})${LINK}(?=["'\`]?(?!-)[^\\s"'\`]{0,40}\\d)`, 'gi'),
  spares: (lead, { value }) => !looksSecret(nameOf(lead), value),
};

const RULES = [
  LOOSE,
  // set "NAME=a b" and 'NAME=a(b)', where the quote stands before the name
  rule(String.raw`(?:\bset| -e) +(?<quote>["'])${NAME}=`),
  rule(String.raw`(?<quote>["'])${NAME}=(?=[^\s;&|"']{1,200}\k<quote>)`),
  // NAME=value, name = "value", ["name"] => 'value'
  rule(String.raw`${NAME}(?:\\?["']\]?|\})?(?:=(?: +(?=["']))?| +:?=>? *)(?![=>~ ])`, isCommand),
  // name: value, "name":"value", **Name:** value
  rule(String.raw`${NAME}(?:\\?["']: *|(?:\*\*|\`)?:(?:\*\*)?(?: +|(?=["'])))`, isProse),
  // -H Name:value, --name value, /name:value
  rule(String.raw`(?:-H|--header)[ =]?["']?${NAME}:`),
  rule(String.raw`(?<![^\s"'])(?=-)${NAME} +(?![ -])`, isSetting),
  rule(String.raw` /${NAME}:`),
  // setx NAME value, npm config set name value, SetEnvironmentVariable('NAME', 'value')
  rule(String.raw`\b(?:setx(?: /m)?|setenv|ENV|config(?:ure)? set) +(?:\S{1,100}[:.])?${NAME} +(?![ =])`),
  rule(String.raw`SetEnvironmentVariable\( *["']${NAME}["'], *`),
];

export const namedSecrets = (text: string): Span[] => RULES.flatMap((each) => valuesAfter(text, each));

function rule(lead: string, spares?: Rule['spares']): Rule {
  return { lead: new RegExp(lead, 'gi'), applies: (match) => isSecretName(nameOf(match)), spares };
}

const nameOf = (lead: RegExpExecArray): string => lead.groups?.name ?? '';

function isSecretName(name: string): boolean {
  const words = name.replace(/-|(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase();
  const isVariable = name === name.toUpperCase();
  return (SECRET_ENDING.test(words) || (isVariable && SECRET_IN_VARIABLE.test(words))) && !ABOUT_A_SECRET.test(words);
}

/** The more things a word can mean, the longer the value must be. A Korean lead has no `name`. */
function looksSecret(name: string, value: string): boolean {
  if (!PASSWORD_LIKE.test(value)) return false;
  if (/^$|pass(?:word|wd|phrase)$/i.test(name)) return true;
  if (!/(?:token|secret|key)$/i.test(name) || JOINED_WORDS.test(value)) return false;
  return isSecretName(name) ? name === name.toUpperCase() || value.length >= 10 : value.length >= 15;
}

/** `--secret id=npmrc` and `-pass 2` name no secret. */
function isSetting(_: RegExpExecArray, { value }: Value): boolean {
  return /^(?:id=|\d$)/.test(value);
}

/** In PowerShell, the bare word in `$token = Remove-Item x` is a command. */
function isCommand({ input, index }: RegExpExecArray, { value, isQuoted }: Value): boolean {
  return !isQuoted && NO_DIGITS.test(value) && /\$(?:\w+:)?$/.test(input.slice(Math.max(0, index - 8), index));
}

/** "Checked the token: it works" and "All tests pass: 12" assign nothing. */
function isProse(lead: RegExpExecArray, { start, value, isQuoted }: Value): boolean {
  if (/^pass$/i.test(nameOf(lead))) return !isQuoted || lead.input[start - 1] === '`';
  if (isQuoted || !/^[a-z]+$/i.test(nameOf(lead)) || !NO_DIGITS.test(value)) return false;
  return matchAt(SENTENCE_GOES_ON, lead.input, start + value.length) !== '';
}
