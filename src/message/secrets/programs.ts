// Arguments that are passwords only for certain programs: `mysql -pX` has one, `mkdir -p` has not.
import { maskAfter } from './values.ts';

/** The rest of one command: quoted strings and continued lines, up to an operator. */
const ARGUMENTS = /(?:[^;&|\n"'\\`]+|"[^"]*"|'[^']*'|[\\`]\r?\n|["'\\`]){0,256}/.source;

const PROGRAMS = [
  { name: 'curl', lead: / (?:-[a-zA-Z]{0,6}[uU] ?|--(?:proxy-)?user[ =])(?<quote>["']?)[^\s:"']{0,128}:/g },
  { name: 'mysql(?:dump|admin|import)?|mariadb(?:-dump)?|7z', lead: / -p(?!\d+:\d)/g },
  { name: '(?:docker|podman|az|oc|registry) login|mongo(?:sh|dump|restore)', lead: / -p +/g },
  { name: 'sshpass', lead: /^\S+ +-p */g },
  { name: 'sqlcmd|zip|unzip', lead: / -P */g },
  { name: 'redis-cli', lead: / -a +/g },
  { name: 'gh secret set', lead: / (?:--body|-b)[ =]/g },
  { name: 'net user', lead: /^\S+ user +\S+ +(?![/*])/gi },
  { name: 'toastbell config set', lead: / push\.\S*(?:url|token|chatId|proxy) +/gi },
  { name: 'openssl', lead: /[ "']pass:/g },
  { name: 'ConvertTo-SecureString', lead: /(?:^\S+(?: +-(?:AsPlainText|Force)){0,2}| -String) +(?![ -])/gi },
].map(({ name, lead }) => ({ command: new RegExp(`\\b(?:${name})(?:\\.exe)?["']? ${ARGUMENTS}`, 'gi'), lead }));

const PIPED_PASSWORD = /(?<quote>["'])(?=[^"'\n]+\k<quote> *\| *ConvertTo-SecureString)/gi;

const SUDO_PASSWORD = /\becho +(?=[^|\n]{1,200}\| *sudo +-\w{0,3}S)/g;
const SQL_PASSWORD = /\b(?:PASSWORD|IDENTIFIED BY) +(?=')/gi;

export function maskPasswordArguments(text: string): string {
  return PROGRAMS.reduce(
    (masked, { command, lead }) => masked.replace(command, (words) => maskAfter(words, { lead })),
    [PIPED_PASSWORD, SUDO_PASSWORD, SQL_PASSWORD].reduce((masked, lead) => maskAfter(masked, { lead }), text),
  );
}
