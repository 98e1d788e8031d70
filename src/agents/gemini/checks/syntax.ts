// Settings files that stop Gemini from starting.
import { messageOf } from '../../../errors.ts';
import { type Finding, type Problem, topic } from '../../../finding.ts';
import { lineEndOf, splice } from '../../../jsonc/layout.ts';
import { parseSettings } from '../../../jsonc/parse.ts';
import { isComment, tokensOf, treeOf } from '../../../jsonc/tree.ts';
import { readBytes } from '../../../steps/disk.ts';
import { decode, isUtf16 } from '../../../steps/encoding.ts';
import { ownerComplaint } from '../../../steps/settings-file.ts';
import { settingsFiles } from '../settings.ts';
import { rewriting } from './repair.ts';

export const checkSyntax = (): Finding[] =>
  topic('gemini.settings', 'Gemini CLI can read its settings.', settingsFiles(process.cwd()).flatMap(refusal));

function refusal(file: string): Problem[] {
  const complaint = ownerComplaint(file, 'comments');
  if (!complaint) return [];
  const message = (cause: string): string => `${file} stops Gemini CLI from starting: ${cause}.`;
  try {
    mended(readBytes(file)!);
  } catch (error) {
    return [{ status: 'fault', message: message(messageOf(error)), fix: 'Correct that in the file.' }];
  }
  const byHand = 'Save it as UTF-8 without a BOM, holding at least {} and no comma before a } or ].';
  return [{ status: 'fault', message: message(complaint), ...rewriting(file, byHand, mended) }];
}

/** The smallest change that Gemini accepts. Throws where that would take a guess at what was meant. */
function mended(bytes: Buffer): string {
  const text = withoutTrailingCommas(textOf(bytes).replace(/^\uFEFF/, ''));
  parseSettings(text, 'comments');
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
