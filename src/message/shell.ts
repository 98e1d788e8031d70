// Tells which characters of a command a shell acts on, so that neither a mask nor a cut takes them.

/** An argument, a comment or the text of a string or a here-document. */
export const DATA = 0;
export const QUOTE = 1;
/** Of a command, or of the file that it is redirected to. */
export const NAME = 2;
export const OPERATOR = 3;

/** One of the roles above for each character. */
export type Roles = Uint8Array;

const SHELL = String.raw`(?<![\w.-])(?:(?:a|ba|da|fi|k|t?c|z)?sh|pwsh|powershell|cmd|iex|Invoke-Expression)(?:\.exe)?(?![\w.:/-])`;
const RUNS_ITS_TEXT = new RegExp(String.raw`${SHELL}|(?<![\w.-])(?:eval|ssh|su|watch|trap)(?:\.exe)?(?![\w.:/-])`, 'i');
/** With no script or command of its own, it runs its input. */
const RUNS_ITS_INPUT = String.raw`(?:sudo(?: -\w{1,9}){0,3} )?(?:(?:/usr)?/bin/)?(?:${SHELL}|\bssh +[\w.@-]{1,80}|\bat +now)(?: +-[\w-]{0,20}){0,5} {0,9}`;
const PIPED_TEXT = String.raw`(?:"[^"]{0,2000}"|'[^']{0,2000}'|[^;&|\n"']{1,2000}) {0,9}\| {0,9}`;
const DECODER = String.raw`(?:base64|xxd|gunzip|rev|tr)\b[^;&|\n]{0,40}\| {0,9}`;
const FIRST_WORD = String.raw`["' ]{0,9}(?<name>[\w./~+-]{1,2000})`;
/** Arguments that are run: piped or fed to a shell, encoded for PowerShell, or given to find. */
const ARGUMENTS_THAT_RUN = [
  String.raw`\b(?:echo|printf)(?: +-\w{1,3}| +["']?%s(?:\\n)?["']?)? (?=${PIPED_TEXT}(?:${DECODER}){0,3}${RUNS_ITS_INPUT}(?:$|[;&|)\n]))${FIRST_WORD}`,
  String.raw`${RUNS_ITS_INPUT}<<<${FIRST_WORD}`,
  String.raw`(?: -(?:exec|ok)(?:dir)?|\b(?:powershell|pwsh)(?:\.exe)?(?: +[\w-]{1,20}){0,8} +-e(?:c|n\w{0,12})?) ${FIRST_WORD}`,
].map((source) => new RegExp(source, 'gi'));
const VARIABLE_USE = /(?<![^\s;&|("])\$\{?(\w{1,60})/g;
const BEFORE_CODE = /(?:\beval|sh -\w{0,3}c) +"?$/;
const VARIABLE_VALUE = new RegExp(String.raw`(?<![\w$:])(?<variable>\w{1,60})=${FIRST_WORD}`, 'g');
/** Where `read` would lose track of the quotes: in expansions, `case`, odd here-documents and PowerShell's own forms. */
const HARD_TO_READ =
  /\$\{[^}"'# ]{0,200}["'# ]|\$\(\(|\bcase +\S{1,80} +in\s|(?<!<)<<(?!<|-?[ \t]*(["']?)[A-Za-z_][\w-]{0,40}\1[\s;&|<>)])|@["']\r?\n|<#|[\u2018-\u201e]/;
const BEFORE_A_NAME =
  /^(?:if|then|elif|else|while|until|do|time|timeout|nice|sudo|doas|env|exec|nohup|command|xargs|[!{]|\d+[smh]?|-.*)$/;
const AFTER_SUDO_USER = /\b(?:sudo|doas)(?: +-\w+)* +-\w*[ug] +\S+$/;
const ASSIGNMENT = /\$?[\w:]{1,100}(?:\[\w{1,20}\])?\+?=/y;
/** A string in a call's brackets, or one that PowerShell pipes into a password, is no command. */
const STRING_AS_VALUE = /(?<=\w\()["']|["'](?=[^"'\n]{0,80}\d)[^"'\n/\\]{6,80}["'] *\| *ConvertTo-SecureString/iy;
const HERE_DOCUMENT = /<<-?[ \t]*(["'\\]?)([A-Za-z_][\w-]{0,40})["']?(?=[\s;&|<>)])/y;
const ANY_COMMAND =
  /([;&|\n\r⏎`()]+|\$\(|>+|-c +["'])[ \t"']*(?:(?:\w{1,100}=[^\s;&|⏎`()]*|if|then|else|do|sudo|[!{]) +){0,9}([\w./~-]{1,40}(?![\w./~=:@+-]))?/g;

export function matchAt(sticky: RegExp, text: string, index: number): string {
  sticky.lastIndex = index;
  return sticky.exec(text)?.[0] ?? '';
}

/** Which shell will run it is not known, so what either a POSIX shell or PowerShell would act on counts. */
export function shellRoles(command: string): Roles {
  const roles = new Uint8Array(command.length);
  for (const escape of '\\`') read(command, escape, roles);
  for (const { index, 0: all, groups } of textsThatRun(command, roles)) {
    roles.fill(NAME, index + all.length - groups!.name!.length, index + all.length);
  }
  return HARD_TO_READ.test(command) ? looseRoles(command, roles) : roles;
}

/** Also the value of a variable that stands for a command. Each match ends with the `name` of what runs. */
function textsThatRun(command: string, roles: Roles): RegExpExecArray[] {
  const isRun = ({ index }: RegExpExecArray): boolean =>
    roles[index] === NAME || BEFORE_CODE.test(command.slice(Math.max(0, index - 12), index));
  const variables = new Set([...command.matchAll(VARIABLE_USE)].filter(isRun).map((use) => use[1]));
  return [
    ...ARGUMENTS_THAT_RUN.flatMap((pattern) => [...command.matchAll(pattern)]),
    ...[...command.matchAll(VARIABLE_VALUE)].filter(({ groups }) => variables.has(groups!.variable)),
  ];
}

/** Also looks into strings, if the command hands text to another shell. */
export const nestedRoles = (command: string): Roles =>
  RUNS_ITS_TEXT.test(command) ? looseRoles(command, shellRoles(command)) : shellRoles(command);

/** For text whose quotes cannot be trusted: every operator counts, wherever it stands. */
export function looseRoles(text: string, roles: Roles = new Uint8Array(text.length)): Roles {
  for (const { index, 0: all, 1: operator = '', 2: name = '' } of text.matchAll(ANY_COMMAND)) {
    roles.fill(OPERATOR, index, index + operator.length);
    roles.fill(NAME, index + all.length - name.length, index + all.length);
  }
  return roles;
}

/** The command line itself, or a substitution or a subshell in it. */
interface Level {
  readonly closer: string;
  /** The opening quote, or `<<` in a here-document. */
  quote: string;
  wantsName: boolean;
  wantsFile: boolean;
  word?: { start: number; role: number } | undefined;
  readonly documents: { end: RegExp; isLiteral: boolean }[];
}

function read(text: string, escape: string, roles: Roles): void {
  const outer: Level[] = [];
  const newLevel = (closer: string): Level => ({ closer, quote: '', wantsName: true, wantsFile: false, documents: [] });
  let level = newLevel('');
  let at = 0;
  const take = (length: number, role: number): void => {
    for (const end = Math.min(at + length, text.length); at < end; at++) roles[at] = Math.max(roles[at]!, role);
  };
  const endWord = (): void => {
    if (!level.word) return;
    if (level.wantsFile) level.wantsFile = false;
    else if (level.word.role === NAME) {
      level.wantsName =
        BEFORE_A_NAME.test(text.slice(level.word.start, at)) ||
        AFTER_SUDO_USER.test(text.slice(Math.max(0, at - 60), at));
    }
    level.word = undefined;
  };
  const startWord = (): number => {
    if (level.word) return level.word.role;
    const isArgument = level.wantsName && matchAt(STRING_AS_VALUE, text, at) !== '';
    const isName = level.wantsFile || (level.wantsName && !isArgument && !matchAt(ASSIGNMENT, text, at));
    if (isArgument) level.wantsName = false;
    level.word = { start: at, role: isName ? NAME : DATA };
    return level.word.role;
  };
  const enter = (length: number, closer: string): void => {
    take(length, OPERATOR);
    outer.push(level);
    level = newLevel(closer);
  };

  while (at < text.length) {
    const char = text[at]!;
    const { quote, documents } = level;
    const role = level.word?.role ?? DATA;
    const line = quote === '<<' && text[at - 1] === '\n' ? matchAt(/[^\n]*/y, text, at) : '';
    if (line && documents[0]!.end.test(line)) {
      documents.shift();
      level.quote = '';
      take(line.length, QUOTE);
    } else if (quote === '<<' && documents[0]!.isLiteral) take(1, DATA);
    else if (quote && char === quote.at(-1) && quote !== '<<') {
      level.quote = '';
      take(1, QUOTE);
    } else if (quote === "'") take(1, role);
    else if (!quote && char === '\\' && matchAt(/\\\r?\n/y, text, at)) take(text[at + 1] === '\r' ? 3 : 2, QUOTE);
    else if (char === escape) take(2, quote ? role : startWord());
    else if (quote === "$'") take(1, role);
    else if (!quote && char === level.closer) {
      take(1, OPERATOR);
      level = outer.pop()!;
    } else if (char === '`' || text.startsWith('$(', at)) {
      if (!quote) startWord();
      enter(char === '`' ? 1 : 2, char === '`' ? '`' : ')');
    } else if (quote) take(1, role);
    else if (char === '#' && !level.word)
      take(matchAt(level.closer === '`' ? /[^\n\r`]*/y : /[^\n\r]*/y, text, at).length, DATA);
    else if (char === '"' || char === "'" || (escape === '\\' && text.startsWith("$'", at))) {
      startWord();
      level.quote = char === '$' ? "$'" : char;
      take(level.quote.length, QUOTE);
    } else if (!' \t\n\r;&|()<>'.includes(char)) {
      take(1, startWord());
      // A block of PowerShell begins without a space.
      if (char === '{' && level.word?.start === at - 1 && !'"\''.includes(text[at] ?? '')) {
        Object.assign(level, { word: undefined, wantsName: true });
      }
    } else {
      endWord();
      HERE_DOCUMENT.lastIndex = at;
      const document = char === '<' && HERE_DOCUMENT.exec(text);
      if (char === ' ' || char === '\t') take(1, DATA);
      else if (char === '(') enter(1, ')');
      else if (document) {
        const indent = document[0].startsWith('<<-') ? '\\t*' : '';
        documents.push({ end: new RegExp(`^${indent}${document[2]}\r?$`), isLiteral: document[1] !== '' });
        take(document[0].length, OPERATOR);
      } else if (char === '<' || char === '>') {
        const redirection = matchAt(/<<<|[<>]>?[&|]?/y, text, at);
        level.wantsFile = redirection !== '<<<';
        take(redirection.length, OPERATOR);
      } else {
        Object.assign(level, { wantsName: true, wantsFile: false, quote: char === '\n' && documents[0] ? '<<' : '' });
        take(1, OPERATOR);
      }
    }
  }
}
