// Arguments that are passwords only for certain programs: `mysql -pX` has one, `mkdir -p` has not.
import { maskAfter } from './values.ts';

/** The rest of one command: quoted strings and continued lines, up to an operator. */
const ARGUMENTS = /(?:[^;&|\n"'\\`]+|"[^"]*"|'[^']*'|[\\`]\r?\n|["'\\`]){0,256}/.source;

const PROGRAMS = [
  { name: 'curl', lead: / (?:-[a-zA-Z]{0,6}[uU] ?|--(?:proxy-)?user[ =])(?<quote>["']?)[^\s:"']{0,128}:/g },
  { name: 'https?|smbclient', lead: / -[aU] (?<quote>["']?)[^\s:%"']{1,128}[:%]/g },
  { name: 'sqlplus', lead: / \w{1,128}\//g },
  { name: 'mysql(?:dump|admin|import)?|mariadb(?:-dump)?|7z', lead: / -p(?!\d+:\d)/g },
  { name: '(?:docker|podman|az|oc|registry) login|mongo(?:sh|dump|restore)|twine|signtool', lead: / [-/]p +/g },
  { name: 'sshpass', lead: /^\S+ +-p */g },
  { name: 'sqlcmd|zip|unzip|mosquitto_[ps]ub', lead: / -P */g },
  { name: 'redis-cli', lead: / (?:-a|AUTH) +/g },
  { name: 'ssh-keygen', lead: / -[NP] +/g },
  { name: 'ldap[a-z]{3,6}|add-generic-password', lead: / -w +/g },
  { name: 'nuget push|openssl', lead: / -k +|[ "']pass:/g },
  { name: 'secrets? set|ssm put-parameter', lead: / (?:--body|-b|--value)[ =]/g },
  { name: '(?:vault|cargo) login', lead: /^\S+ login +(?!-)/g },
  { name: 'htpasswd', lead: / -\w{0,4}b\w{0,4} (?:\S+ ){1,4}(?=\S+ *$)/g },
  { name: 'sudo -S|login', lead: /<<< */g },
  { name: 'net use', lead: / \/user:\S+ +(?![/*])/gi },
  { name: 'net user', lead: /^\S+ user +\S+ +(?![/*])/gi },
  { name: 'toastbell config set', lead: / push\.\S*(?:url|token|chatId|proxy) +/gi },
  { name: 'ConvertTo-SecureString', lead: /(?:^\S+(?: +-(?:AsPlainText|Force)){0,2}| -String) +(?![ -])/gi },
].map(({ name, lead }) => ({ command: new RegExp(`\\b(?:${name})(?:\\.exe)?["']? ${ARGUMENTS}`, 'gi'), lead }));

const PIPED_PASSWORD = /(?<quote>["'])(?=[^"'\n]+\k<quote> *\| *ConvertTo-SecureString)/gi;

const WORD = /(?:"[^"\n]{1,200}"|'[^'\n]{1,200}'|[^\s;&|]{1,200})/.source;
const READS_SECRET =
  /sudo +-\w{0,3}S|passwd|--password-stdin|--with-(?:token|api-key)|secrets? (?:put|set|create)|env add/.source;
const ECHOED_PASSWORD = new RegExp(
  String.raw`\b(?:echo|printf)(?: -n| ["']?%s["']?)? +(?=${WORD} *\|[^;&|\n]{0,100}(?:${READS_SECRET}))`,
  'g',
);
const SQL_PASSWORD = /\b(?:PASSWORD|IDENTIFIED (?:WITH \w{1,40} )?BY) +(?=')/gi;
/** auth=("user", "pw") in Python, and Sonar's token. */
const PASSWORD_IN_CODE = /auth ?=? ?\( ?["'][^"'\n]{0,128}["'], ?(?=["'])|sonar\.login=/gi;

export function maskPasswordArguments(text: string): string {
  return PROGRAMS.reduce(
    (masked, { command, lead }) => masked.replace(command, (words) => maskAfter(words, { lead })),
    [PIPED_PASSWORD, ECHOED_PASSWORD, SQL_PASSWORD, PASSWORD_IN_CODE].reduce(
      (masked, lead) => maskAfter(masked, { lead }),
      text,
    ),
  );
}
