// Tells which characters of a command a shell acts on, so that neither a mask nor a cut takes them.

/** An argument, a comment or the text of a string or a here-document. */
export const DATA = 0;
export const QUOTE = 1;
/** Of a command, or of the file that it is redirected to. */
export const NAME = 2;
export const OPERATOR = 3;

/** One of the roles above for each character. */
export type Roles = Uint8Array;

const RUNS_ITS_TEXT =
  /(?<![\w.-])(?:eval|ssh|(?:ba|da|k|z)?sh|su|watch|trap|pwsh|powershell|cmd|iex|Invoke-Expression)(?:\.exe)?(?![\w.:/-])/i;
const BEFORE_A_NAME = /^(?:if|then|elif|else|while|until|do|time|sudo|env|exec|nohup|command|xargs|[!{]|\d|-.*)$/;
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
  return roles;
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
  readonly documents: { end: string; isLiteral: boolean }[];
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
    else if (level.word.role === NAME) level.wantsName = BEFORE_A_NAME.test(text.slice(level.word.start, at));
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
    if (line && line.trim() === documents[0]!.end) {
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
        documents.push({ end: document[2]!, isLiteral: document[1] !== '' });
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
