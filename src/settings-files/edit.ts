import { appendMember, lineEndOf, memberOf, removeMember, replaceNode, splice } from './layout.ts';
import { endOf, isComment, nodeAt, sourceOf, tokensOf, treeOf, type Path } from './tree.ts';

/** Sets a value, making the objects above it. An index past the end of an array appends to it. */
export function setValue(text: string, path: Path, value: unknown): string {
  const root = treeOf(text);
  if (!root) return setValue(withEmptyRoot(text), path, value);
  const node = nodeAt(root, path);
  if (node) return checked(replaceNode(text, node, value));

  const [parentPath, key] = [path.slice(0, -1), path.at(-1)!];
  const parent = nodeAt(root, parentPath);
  const isItem = typeof key === 'number';
  if (!parent || parent.type === 'null') return setValue(text, parentPath, isItem ? [value] : { [key]: value });
  if (parent.type !== (isItem ? 'array' : 'object')) {
    throw new TypeError(`${parentPath.join('.')} is not ${isItem ? 'a list' : 'an object'}`);
  }
  return checked(appendMember(text, parent, key, value));
}

/** Removes an array's item, or a key with every duplicate that would take its place. */
export function removeValue(text: string, path: Path): string {
  const node = nodeAt(treeOf(text), path);
  if (!node) return text;
  const edited = removeMember(text, memberOf(node));
  return typeof path.at(-1) === 'number' ? checked(edited) : removeValue(edited, path);
}

/** A value as it is spelt in the text, with any comments in it. */
export function sourceAt(text: string, path: Path): string | undefined {
  const node = nodeAt(treeOf(text), path);
  return node && sourceOf(text, node);
}

/** Replaces a value, where there is one, by text that `sourceAt` gave. */
export function setSource(text: string, path: Path, source: string): string {
  const node = nodeAt(treeOf(text), path);
  return node ? checked(splice(text, node.offset, endOf(node), source)) : text;
}

/** Turns a value into an object that has it under `key`. No line of it moves. */
export const wrapValue = (text: string, path: Path, key: string): string =>
  setSource(text, path, `{ ${JSON.stringify(key)}: ${sourceAt(text, path)} }`);

/** The inverse of `wrapValue`, unless the object has since gained another key or a comment. */
export function unwrapValue(text: string, path: Path, key: string): string {
  const wrapper = nodeAt(treeOf(text), path);
  const inner = nodeAt(wrapper, [key]);
  if (!inner || wrapper?.children?.length !== 1) return text;
  const around = [...tokensOf(text, wrapper.offset, inner.offset), ...tokensOf(text, endOf(inner), endOf(wrapper))];
  return around.some(isComment) ? text : setSource(text, path, sourceOf(text, inner));
}

function withEmptyRoot(text: string): string {
  const comments = text.trim() ? text.trimEnd() + lineEndOf(text) : text.replace(/[ \t\r\n]/g, '');
  return `${comments}{}${lineEndOf(text)}`;
}

function checked(text: string): string {
  treeOf(text);
  return text;
}
