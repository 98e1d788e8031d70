// Settings files that an agent rejects.
import { messageOf } from '../../system/errors.ts';
import { type Finding, type Problem, topic } from '../finding.ts';
import type { Dialect } from '../../settings-files/dialect.ts';
import { lineEndOf, splice } from '../../settings-files/layout.ts';
import { parseSettings } from '../../settings-files/parse.ts';
import { isComment, tokensOf, treeOf } from '../../settings-files/tree.ts';
import { readBytes } from '../../settings-files/disk.ts';
import { decode, isUtf16 } from '../../settings-files/encoding.ts';
import { rewriting } from './repair.ts';

/** How an agent reads its settings. */
interface Reader {
  readonly id: string;
  readonly name: string;
  readonly dialect: Dialect;
  /** What it reads although its dialect has no place for it. */
  readonly tolerates?: readonly ('bom' | 'utf16' | 'empty')[];
  /** Completes "stops it from". */
  readonly harm?: string;
}

/** Of `files`, only `userFile` is mended. */
export function checkSyntax(reader: Reader, userFile: string, files: readonly string[] = [userFile]): Finding[] {
  const { id, name, dialect, harm = 'reading it' } = reader;
  const problems = files.map((file): Problem | undefined => {
    const bytes = readBytes(file);
    const complaint = bytes && complaintAbout(bytes, reader);
    if (!complaint) return undefined;
    const message = (cause: string): string => `${file} stops ${name} from ${harm}: ${cause}.`;
    try {
      mended(bytes, dialect);
    } catch (error) {
      return { status: 'fault', message: message(messageOf(error)), fix: 'Correct that in the file.' };
    }
    return {
      status: 'fault',
      message: message(complaint),
      fix: 'Save it as UTF-8 without a BOM, holding at least {} and no comma before a } or ].',
      ...(file === userFile && rewriting(id, file, (latest) => mended(latest, dialect))),
    };
  });
  return topic(`${id}.settings`, `${name} can read its settings.`, problems);
}

function complaintAbout(bytes: Buffer, { dialect, tolerates = [] }: Reader): string | undefined {
  if (isUtf16(bytes) && !tolerates.includes('utf16')) return 'it is saved as UTF-16';
  const text = tolerates.includes('bom') ? textOf(bytes).replace(/^\uFEFF/, '') : textOf(bytes);
  try {
    parseSettings(text, dialect);
    return treeOf(text) || tolerates.includes('empty') ? undefined : 'it is empty';
  } catch (error) {
    return messageOf(error);
  }
}

/** The smallest change that the agent accepts. Throws where that would take a guess at what was meant. */
function mended(bytes: Buffer, dialect: Dialect): string {
  const text = withoutTrailingCommas(textOf(bytes).replace(/^\uFEFF/, ''));
  parseSettings(text, dialect);
  if (treeOf(text)) return text;
  const lineEnd = lineEndOf(text);
  return `${text}${/[^\n]$/.test(text) ? lineEnd : ''}{}${lineEnd}`;
}

function textOf(bytes: Buffer): string {
  if (!isUtf16(bytes)) return decode(bytes);
  return new TextDecoder(bytes[0] === 0xfe || bytes[0] === 0 ? 'utf-16be' : 'utf-16le').decode(bytes);
}

function withoutTrailingCommas(text: string): string {
  const tokens = tokensOf(text, 0, text.length).filter((token) => !isComment(token));
  return tokens
    .filter((token, index) => token.text === ',' && /^[\]}]/.test(tokens[index + 1]?.text ?? ''))
    .reduceRight((rest, { start, end }) => splice(rest, start, end, ''), text);
}
