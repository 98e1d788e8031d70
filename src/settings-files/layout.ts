// The library's `modify` moves and drops comments and reformats neighbours, so members are placed here.
// `removeMember` is the inverse of `appendMember`.
import type { Node } from 'jsonc-parser';
import { endOf, tokensOf, type Token } from './tree.ts';

export const splice = (text: string, start: number, end: number, insert = ''): string =>
  text.slice(0, start) + insert + text.slice(end);

export const lineEndOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? '\n';

const indentUnitOf = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';

const lineBefore = (text: string, offset: number): string =>
  text.slice(Math.max(text.lastIndexOf('\n', offset - 1), text.lastIndexOf('\r', offset - 1)) + 1, offset);

const indentAt = (text: string, offset: number): string => /^[ \t]*/.exec(lineBefore(text, offset))![0];

const startsLine = (text: string, node: Node): boolean => lineBefore(text, node.offset).trim() === '';

const isLineComment = (token: Token | undefined): boolean => token?.text.startsWith('//') ?? false;

const isComma = (token: Token): boolean => token.text === ',';

/** An array's item, or the whole `"key": value` of an object's. */
export const memberOf = (node: Node): Node => (node.parent?.type === 'property' ? node.parent : node);

/** Objects and lists of them take several lines where `indent` is given; a list of plain values takes one. */
function render(text: string, value: unknown, indent: string | undefined): string {
  const isFlat = Array.isArray(value) && value.every((item) => typeof item !== 'object');
  if (indent !== undefined && !isFlat) {
    return JSON.stringify(value, null, indentUnitOf(text)).replaceAll('\n', lineEndOf(text) + indent);
  }
  return JSON.stringify(value, null, 1)
    .replace(/(?<=\[)\n *|\n *(?=\])/g, '')
    .replace(/\n */g, ' ');
}

export function replaceNode(text: string, node: Node, value: unknown): string {
  const indent = startsLine(text, memberOf(node)) ? indentAt(text, node.offset) : undefined;
  return splice(text, node.offset, endOf(node), render(text, value, indent));
}

/** Adds a member after all that the container holds, comments included, in the manner of its last member. */
export function appendMember(text: string, container: Node, key: string | number, value: unknown): string {
  const member = (indent?: string): string =>
    (typeof key === 'string' ? `${JSON.stringify(key)}: ` : '') + render(text, value, indent);
  const [open, close] = [container.offset + 1, endOf(container) - 1];
  const last = container.children?.at(-1);
  const tail = tokensOf(text, last ? endOf(last) : open, close);
  const outer = indentAt(text, container.offset);
  const inner = last && startsLine(text, last) ? indentAt(text, last.offset) : outer + indentUnitOf(text);
  const newLine = lineEndOf(text) + inner + member(inner);

  if (!last && tail.length === 0) {
    if (startsLine(text, memberOf(container))) return splice(text, open, close, newLine + lineEndOf(text) + outer);
    return splice(text, open, close, container.type === 'object' ? ` ${member()} ` : member());
  }

  const end = tail.at(-1)?.end ?? endOf(last!);
  const restOfLine = /^[ \t]*(?=[\r\n])/.exec(text.slice(end, close))?.[0];
  const takesLine = isLineComment(tail.at(-1)) || (last ? startsLine(text, last) : restOfLine !== undefined);
  const at = end + (takesLine ? (restOfLine?.length ?? 0) : 0);
  const trailingComma = tail.some(isComma) ? ',' : '';
  const added = splice(text, at, at, (takesLine ? newLine : ` ${member()}`) + trailingComma);
  return last && !trailingComma ? splice(added, endOf(last), endOf(last), ',') : added;
}

/** Takes out a member, one comma and the white space that went with them. Comments around it stay. */
export function removeMember(text: string, member: Node): string {
  const container = member.parent!;
  const siblings = container.children!;
  const index = siblings.indexOf(member);
  const [previous, next] = [siblings[index - 1], siblings[index + 1]];
  const [open, close] = [container.offset + 1, endOf(container) - 1];
  const before = tokensOf(text, previous ? endOf(previous) : open, member.offset);
  const after = tokensOf(text, endOf(member), next?.offset ?? close);
  if (siblings.length === 1 && before.length === 0 && after.every(isComma)) return splice(text, open, close);

  const ownComma = after.find(isComma);
  const head = text.slice(0, member.offset);
  const rest = (ownComma ? splice(text, ownComma.start, ownComma.end) : text).slice(endOf(member));
  const lead = head.slice(head.trimEnd().length);
  const endsLine = /^[ \t]*[\r\n]/.test(rest);
  const endsContainer = /^[ \t]*[\]}]/.test(rest) && !isLineComment(before.at(-1));
  const followsOnLine = previous !== undefined && !startsLine(text, member);
  const joined =
    endsLine || endsContainer || followsOnLine
      ? head.slice(0, head.length - /(\r\n?|\n)?[ \t]*$/.exec(lead)![0].length) + rest
      : head + rest.replace(/^[ \t]+/, '');
  const spareComma = ownComma ? undefined : before.find(isComma);
  return spareComma ? splice(joined, spareComma.start, spareComma.end) : joined;
}
