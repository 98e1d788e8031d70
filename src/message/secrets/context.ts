// Values that their surroundings give away: a user name beside them, a word about passwords, or a login's input.
import { isPasswordLike, matches, type Rule, type Span, type Value, valuesAfter } from './values.ts';

const ACCOUNT =
  /pass(?!e[ds]|ing|[ .,:])|pwd|psk|secret|cred|user(?!del)|log(?:ged)?[ -]?(?:in|on)|sign[ -]?in|admin|\broot\b|account|auth\b|wi-?fi|unlock|crypt|(?<!push|sudo)\s-u\b|\w@\w|비밀번호|비번|암호|패스워드|계정|로그인|아이디/i;
/** Such a word may as well be a product or a function, so it needs a closer lead. */
const NAME_WITH_NUMBER = /^[A-Za-z]+\d{1,2}$/;
const LEADS_TO_PASSWORD =
  /(?:passw|credential|비밀번호|암호)[^.\n]{0,50}$|(?: \/ |\w[:,/]|(?:user|admin|root|login)\S{0,20} (?:\S{1,30} )?)[`*"']{0,3}$/i;
const KEY = /key|token|secret|auth|pass|cred|bearer|login|licen[cs]e|webhook|dsn|키|토큰|시크릿|비밀/gi;
const NO_KEY =
  /commit|sha|hash|digest|sum|rev|fingerprint|(?:\b|_)(?:uu)?id\b|request|trace|version|커밋|해시|\/\W*$|\b(?:in|at|from) \W?$/i;
const WORD = /(?<![\w!#%+?@^~.$\\-])[A-Za-z\d][\w!#%*+?@^~.$&-]{4,80}[\w!#%+?^$](?![\w/\\(@-]|=\S|\.\w)/g;
const HEX =
  /(?<![\w-])(?:(?:[a-z]{2,8}[_-]|0x)?[\da-f]{20}[\da-f]*|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?![\w-])/gi;

const ARGUMENTS = String.raw`(?:[^;&|\n]|\\\n){0,160}?`;
const READS_SECRET =
  /sudo +-\w{0,3}S|(?<![/.\w])\w{0,3}passwd|--pass[\w-]{0,8}(?:stdin|fd)|--with-(?:token|api-key)|secrets? (?:put|set|create|versions)|env add|\blogin\b|kinit/
    .source;
const SENTENCE = String.raw`(?:pass(?:word|phrase|code)|\bPIN)\b(?! (?:error|message|field|label|prompt|hint|policy|test))(?: [^\s,;:]{0,30}[^\s.,;:]){0,7}?(?: (?:is|was|to)(?: now| set to)?:?|:)\s{1,4}\**`;
const PASSWORD_HEADING = /^[ *]{0,9}(?:\w{1,12} )?(?:password|비밀번호)[ *]*$/i;
const CODE_NAME = /[_/(=]|\.\w|^[a-z]+(?:[A-Z][a-z]+)+$|^[A-Za-z]{0,7}$|^\d{1,3}$|^(?:argon|sha|pbkdf|base)/;

const rule = (lead: string, spares?: Rule['spares'], flags = 'g'): Rule => ({ lead: new RegExp(lead, flags), spares });

const RULES = [
  // -u name:value, and -u name -p value
  rule(
    String.raw` (?:-[a-zA-Z]{0,6}[uU] ?|-a |--(?:proxy-)?(?:user|auth|creds)[ =])(?<quote>["']?)(?!date)[\w.@\\$-]{0,128}(?<! )[:%,](?!//)`,
    ({ input, index }, { value }) =>
      !isPasswordLike(value) &&
      !/\b(?:curl|https?|smbclient|lftp)(?:\.exe)? (?:[^;&|\n]|\\\n)*$/.test(near(input, index + 1, 300)),
  ),
  rule(
    String.raw`(?: -[uU] ?\w| --user|\blogin|\bsign |upload )${ARGUMENTS}[-/](?<= .)[pPw] +(?![ -])`,
    isOtherSetting,
  ),
  rule(
    String.raw` [-/](?:[pPaAwkN] |[pP](?=[A-Z"']))`,
    (lead, found) => !isPasswordLike(found.value) || isOtherSetting(lead, found),
  ),
  // The few programs whose usual passwords no general rule would find.
  rule(String.raw`\b(?:mysql\w{0,6}|mariadb|7z)(?= )${ARGUMENTS} -p(?!\d+:\d|rint\b)|\bsshpass +-p *|[ "']pass:(?! )`),
  rule(
    String.raw`\b(?:redis-cli${ARGUMENTS} (?:-a|AUTH)|(?:zip|sqlcmd)${ARGUMENTS} -P|ssh-keygen${ARGUMENTS} -[NP]) +|\bsqlplus \w{1,40}/`,
  ),
  rule(
    String.raw`\bldap[a-z]{3,6}${ARGUMENTS} -w +|\bhtpasswd -\w{0,4}b\w{0,4} \S{1,99} \S{1,99} | /user:\S{1,99} +(?![/*])`,
  ),
  rule(
    String.raw`\b(?:secrets? set|put-parameter)${ARGUMENTS} (?:--body|-b|--value)[ =]|\b(?:sudo -S|login)${ARGUMENTS}<<< *`,
  ),
  rule(
    String.raw`\bnet user \S{1,80} +(?![/*])|\bconfig set push\.[\w.]{0,30}(?:url|chatId|proxy) +|sonar\.login=`,
    undefined,
    'gi',
  ),
  rule(
    String.raw`ConvertTo-SecureString(?: +-(?:AsPlainText|Force|String)){0,3} +(?![ -])|(?<quote>["'])(?=[^"'\n]{1,200}\k<quote> *\| *ConvertTo-SecureString)`,
    undefined,
    'gi',
  ),
  rule(
    String.raw`\b(?:echo|printf)(?: -n| ["']?%s["']?)? +(?=(?:"[^"\n]{1,200}"|'[^'\n]{1,200}'|[^\s;&|]{1,200}) *\|(?! *(?:sudo )?(?:tee|cat|grep))[^;&|\n]{0,100}(?:${READS_SECRET}))`,
  ),
  // PASSWORD 'value', and login('name', 'value')
  rule(
    String.raw`(?<![\w"'-])(?:PASSWORD|IDENTIFIED (?:WITH \w{1,40} )?BY) +(?=["'][^\s"'])|(?:auth|login|credential) ?=? ?\( ?["'][^"'\n]{0,128}["'], ?(?=["'])`,
    undefined,
    'gi',
  ),
  // The password for the database is `value`
  rule(
    SENTENCE,
    (_, { value, isQuoted }) =>
      !isPasswordLike(value) &&
      (isQuoted ? CODE_NAME.test(value) : !/^\d{6,12}$|^[a-z]{3,12}(?:-[a-z]{3,12}){3,6}$/.test(value)),
    'gi',
  ),
  rule(
    String.raw`(?:비밀번호|비번|암호|패스워드)[은는을를:]? \**`,
    (_, { value, isQuoted }) => !/^\d{4,12}$/.test(value) && (!isQuoted || CODE_NAME.test(value)),
  ),
];

export const secretsInContext = (text: string): Span[] => [
  ...RULES.flatMap((each) => valuesAfter(text, each)),
  ...matches(text, WORD, (word, index) => isPasswordLike(word) && isBesideAccount(text, index, word)),
  ...passwordCells(text),
  ...matches(text, HEX, (_, index) => isAfterKeyWord(near(text, index, 70))),
];

const near = (text: string, index: number, length: number): string => text.slice(Math.max(0, index - length), index);

/** `-p` also names ports, folders, projects and priorities. */
function isOtherSetting({ input, index, 0: lead }: RegExpExecArray, { value }: Value): boolean {
  if (/^[\d.:]+(?:\/\w+)?$|^\w+:\d+$|^\//.test(value)) return true;
  const command = near(input, index + lead.length, 80)
    .split(/[;&|\n]/)
    .at(-1)!;
  return (
    /mkdir|pytest|grep|journalctl|\b(?:ps|cp|rsync|tee|git) /.test(command) ||
    (/mysql|compose/.test(command) && !isPasswordLike(value))
  );
}

function isBesideAccount(text: string, index: number, word: string): boolean {
  const before = near(text, index, 100);
  if (/[\w.]\/$/.test(before) && !/(?:^|[\s=`(])(?:admin|root|neo4j|\S{1,40}@\S{1,40})\/$/.test(before)) return false;
  if (word.includes('@') && /\b(?:ssh|scp|sftp) $/.test(before)) return false;
  const after = text.slice(index + word.length, index + word.length + 24);
  if (NAME_WITH_NUMBER.test(word)) return LEADS_TO_PASSWORD.test(before) || /password|비밀번호/i.test(after);
  return ACCOUNT.test(before) || /password|비밀번호/i.test(after) || /[A-Za-z].*(?:\d.*[!#@]|[!#@].*\d)/.test(word);
}

/** Keys in hex look like commits and ids, so the nearest word that names either decides. */
function isAfterKeyWord(before: string): boolean {
  const last = [...before.matchAll(KEY)].at(-1);
  return (
    last !== undefined &&
    !NO_KEY.test(before.slice(last.index)) &&
    !/(?:idempotency|cache|primary|public).key/i.test(before)
  );
}

/** The cells of a Markdown table's column of passwords. */
function passwordCells(text: string): Span[] {
  const spans = [];
  let column = -1;
  let rowEnd = -1;
  for (const { 0: row, index } of text.matchAll(/^\|[^\n]*/gm)) {
    const cells = row.split('|');
    if (index !== rowEnd + 1 || index === 0) column = cells.findIndex((cell) => PASSWORD_HEADING.test(cell));
    else if (column > 0 && !/^\|[ :|-]*$/.test(row)) {
      const offset = index + cells.slice(0, column).join('|').length + 1;
      const [, lead = '', value = ''] = /^([ `*]{0,9})([^\s`*]{4,99})[ `*]*$/.exec(cells[column] ?? '') ?? [];
      if (value) spans.push({ start: offset + lead.length, end: offset + lead.length + value.length });
    }
    rowEnd = index + row.length;
  }
  return spans;
}
