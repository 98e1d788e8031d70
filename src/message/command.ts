// Shortens a command's arguments and keeps its chain, since the last command can matter most.
import { clip, markLineBreaks } from './clip.ts';
import { english, korean } from './phrases.ts';
import { looseRoles, NAME, nestedRoles, OPERATOR, type Roles, shellRoles } from './shell.ts';

/** In bytes: shorter arguments say too little to be worth cutting one by one. */
const SHORT_ARGUMENT = 40;
const LONGEST_NAME = 80;
/** What a toast shows before Windows cuts it off, in characters. */
const VISIBLE_LENGTH = 200;
const LONG_ARGUMENT = /"[^"]{30}[^"]*"|'[^']{30}[^']*'|\S{30}\S*/g;
const LEFT_OUT = / … \(\+(\d{1,9})\)$/;

/** An operator with the name after it, and then that command's arguments. */
interface Link {
  readonly head: string;
  readonly rest: string;
  readonly isCommand: boolean;
}

/** One line of at most `maxBytes`. Each cut shows as "…", and "… (+3)" counts commands for which there was no room. */
export function shortenCommand(command: string, maxBytes: number, unread = 0): string {
  const whole = markLineBreaks(command) + leftOut(unread);
  if (fits(whole, maxBytes)) return whole;
  return (
    withAllLinks(links(command, nestedRoles(command)), maxBytes, unread) ??
    withFirstLinks(links(command, shellRoles(command)), maxBytes, unread)
  );
}

export const countCommands = (command: string): number =>
  links(command, shellRoles(command)).filter(({ isCommand }) => isCommand).length;

/** Like `clip`, for a notification's body. If it asks to run commands, each of its lines gets a share of the room. */
export function clipBody(body: string, maxBytes: number): string {
  const lines = body.split('\n');
  if (fits(body, maxBytes) || !lines.some(isCommandLine)) return clip(body, maxBytes);
  const within = (bytes: number): string =>
    lines
      .map((line) => (isCommandLine(line) ? shortenAgain(line, bytes, withFirstLinks) : clip(line, bytes)))
      .join('\n');
  return clip(within(largest(SHORT_ARGUMENT, maxBytes, (bytes) => fits(within(bytes), maxBytes))), maxBytes);
}

/** Brings the end of a chain into a toast's few lines, as far as shorter arguments can. */
export function withChainInView(line: string): string {
  if (line.length <= VISIBLE_LENGTH || !isCommandLine(line)) return line;
  return shortenAgain(line, Math.floor((VISIBLE_LENGTH * Buffer.byteLength(line)) / line.length), withAllLinks);
}

const isCommandLine = (line: string): boolean =>
  [english, korean].some(({ lead }) => line.startsWith(`${lead.run}: `) || line.startsWith(`${lead.sandbox}: `));

/** An earlier cut may have taken a quote, and has perhaps left commands out. */
function shortenAgain(line: string, maxBytes: number, shorten: typeof withAllLinks): string {
  if (fits(line, maxBytes)) return line;
  const text = line.replace(LEFT_OUT, '');
  const roles = looseRoles(text).fill(NAME, 0, /^[^:]*: [^\s;&|]*/.exec(text)?.[0].length);
  return shorten(links(text, roles), maxBytes, Number(LEFT_OUT.exec(line)?.[1] ?? 0)) ?? line;
}

function links(command: string, roles: Roles): Link[] {
  const found: Link[] = [];
  for (let at = 0; at < command.length;) {
    const start = at;
    while (roles[at] === OPERATOR || /\s/.test(command[at] ?? '')) at++;
    const nameStart = at;
    let nameEnd = at;
    for (; at < command.length && roles[at] !== OPERATOR; at++) {
      if (roles[at] !== NAME) continue;
      // A name after assignments or `sudo` begins a link of its own.
      if (at > nameEnd) break;
      nameEnd = at + 1;
    }
    while (at > nameEnd && command[at - 1] === ' ') at--;
    const head = command.slice(start, nameStart) + shortened(command.slice(nameStart, nameEnd), LONGEST_NAME);
    found.push({ head, rest: command.slice(nameEnd, at), isCommand: nameEnd > nameStart });
  }
  return found;
}

/** Long arguments give way first, and then the longest lists of arguments. */
function withAllLinks(chain: Link[], maxBytes: number, unread: number): string | undefined {
  if (chain.length > maxBytes) return undefined;
  const render = (argumentBytes: number, restBytes: number): string => {
    const cut = (rest: string): string =>
      withLastWords(markLineBreaks(rest.replace(LONG_ARGUMENT, (word) => shortened(word, argumentBytes))), restBytes);
    return markLineBreaks(chain.map(({ head, rest }) => head + cut(rest)).join('')) + leftOut(unread);
  };
  const restBytes = largest(3, maxBytes, (bytes) => fits(render(SHORT_ARGUMENT, bytes), maxBytes));
  const argumentBytes = largest(SHORT_ARGUMENT, maxBytes, (bytes) => fits(render(bytes, restBytes), maxBytes));
  const text = render(argumentBytes, restBytes);
  return fits(text, maxBytes) ? text : undefined;
}

function withFirstLinks(chain: Link[], maxBytes: number, unread: number): string {
  const first = (count: number): string => {
    const shown = chain.slice(0, count).map(({ head, rest }) => head + clip(rest, SHORT_ARGUMENT / 2));
    const hidden = chain.slice(count).filter(({ isCommand }) => isCommand).length + unread;
    return markLineBreaks(shown.join('')) + (leftOut(hidden) || '…');
  };
  return withAllLinks(chain, maxBytes, unread) ?? first(largest(0, maxBytes, (count) => fits(first(count), maxBytes)));
}

/** Cuts a list of arguments in the middle, as its end often names the target, or a command to run there. */
function withLastWords(list: string, maxBytes: number): string {
  if (fits(list, maxBytes) || maxBytes < SHORT_ARGUMENT) return clip(list, maxBytes);
  const end = / .*/.exec(list.slice(-Math.min(SHORT_ARGUMENT, Math.floor(maxBytes / 4))))?.[0] ?? '';
  return clip(list.slice(0, list.length - end.length), maxBytes - Buffer.byteLength(end)) + end;
}

/** A string keeps its closing quote. */
function shortened(word: string, maxBytes: number): string {
  const quote = /["']$/.test(word) ? word.slice(-1) : '';
  return clip(word.slice(0, word.length - quote.length), maxBytes) + quote;
}

const leftOut = (commands: number): string => (commands > 0 ? ` … (+${commands})` : '');
const fits = (text: string, maxBytes: number): boolean => Buffer.byteLength(text) <= maxBytes;

/** The largest allowed number of the range, or else its lowest. */
export function largest(low: number, high: number, isAllowed: (size: number) => boolean): number {
  if (isAllowed(high)) return high;
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (isAllowed(middle)) low = middle;
    else high = middle;
  }
  return low;
}
