import { UserError } from '../system/errors.ts';
import { allowances, type Dialect } from './dialect.ts';
import { parseSettings, SettingsSyntaxError } from './parse.ts';
import { isHardLinked, readBytes, writeBytes, writeInPlace } from './disk.ts';
import { decode, encode, isUtf16 } from './encoding.ts';

const utf16Cause = 'it is saved as UTF-16';

/** A file's settings, or undefined where there is no file. One that cannot be read is a UserError. */
export function readSettings(file: string, dialect: Dialect): Record<string, unknown> | undefined {
  const text = readSettingsText(file);
  return text === undefined ? undefined : settingsIn(file, text, dialect);
}

export function readSettingsText(file: string): string | undefined {
  const bytes = readBytes(file);
  if (bytes && isUtf16(bytes)) {
    throw new UserError(`Cannot read ${file}: ${utf16Cause}.`, 'Save it as UTF-8, then try again.');
  }
  return bytes && decode(bytes);
}

export function writeSettingsText(file: string, text: string): void {
  (isHardLinked(file) ? writeInPlace : writeBytes)(file, encode(text));
}

/** Parses a file's text. A byte order mark is let through even where the owner minds it, as the meaning is plain. */
export function settingsIn(file: string, text: string, dialect: Dialect): Record<string, unknown> {
  try {
    return parseSettings(allowances[dialect].bom ? text : text.replace(/^\uFEFF/, ''), dialect);
  } catch (error) {
    if (!(error instanceof SettingsSyntaxError)) throw error;
    const fix = text.trim() ? `Correct line ${error.line}` : 'Start Windows Terminal, which fills the file';
    throw new UserError(`Cannot read ${file}: ${error.message}.`, `${fix}, then try again.`);
  }
}
