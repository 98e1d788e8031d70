import { allowances, type Dialect } from './dialect.ts';
import { endOf, isComment, SettingsSyntaxError, tokensOf, treeOf, valueOf, type Path, type Token } from './tree.ts';

export { SettingsSyntaxError };

/** Accepts what the file's owner would, and throws a SettingsSyntaxError for the rest. */
export function parseSettings(text: string, dialect: Dialect): Record<string, unknown> {
  if (text.startsWith('\uFEFF') && !allowances[dialect].bom) {
    throw new SettingsSyntaxError(text, 0, 'there is a byte order mark (BOM)');
  }
  const root = treeOf(text, { loose: dialect === 'terminal' });
  if (!root && dialect === 'terminal') throw new SettingsSyntaxError(text, 0, 'there are no settings');
  checkTokens(text, tokensOf(text, 0, root ? endOf(root) : text.length), dialect);
  if (root && dialect === 'strict') checkTokens(text, tokensOf(text, endOf(root), text.length), dialect);
  return root ? (valueOf(text, root) as Record<string, unknown>) : {};
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce<unknown>((value, key) => {
    if (typeof key === 'number') return Array.isArray(value) ? value[key] : undefined;
    return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }, root);
}

function checkTokens(text: string, tokens: readonly Token[], dialect: Dialect): void {
  const refuse = (token: Token, cause: string): never => {
    throw new SettingsSyntaxError(text, token.start, cause);
  };
  let previous: Token | undefined;
  let comment: Token | undefined;
  for (const token of tokens) {
    if (isComment(token)) {
      if (!allowances[dialect].comments) refuse(token, 'a comment is not allowed');
      comment ??= token;
      continue;
    }
    if (previous?.text === ',' && /^[\]}]/.test(token.text) && !allowances[dialect].trailingCommas) {
      refuse(previous, 'a trailing comma is not allowed');
    }
    const cause = dialect === 'terminal' && terminalObjection(previous?.text, comment !== undefined, token.text);
    if (cause) refuse(token, `Windows Terminal does not accept ${cause}`);
    [previous, comment] = [token, undefined];
  }
}

/** Ordinary JSON with comments that jsoncpp rejects. */
function terminalObjection(previous: string | undefined, afterComment: boolean, token: string): string | undefined {
  if (afterComment && token === ':') return 'a comment between a key and its colon';
  if (afterComment && token === ']' && previous === ',') return 'a comma and then a comment before the ]';
  if (afterComment && token === ']' && previous === '[') return 'a list that holds only a comment';
  if (/\\ud[89ab]..(?!\\u)/i.test(token.replaceAll('\\\\', '__'))) return 'half of a \\u surrogate pair';
  if (Math.abs(Number(token)) === Infinity) return 'so large a number';
  return undefined;
}
