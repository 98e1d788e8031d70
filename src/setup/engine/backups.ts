import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { homeFile } from '../../system/home.ts';
import { patiently, readBytes, remove, removeEmptyFolders } from '../../settings-files/disk.ts';
import { decode, encode } from '../../settings-files/encoding.ts';
import type { JournalRecord, SettingsRecord } from './records.ts';

/** Loaded on first use, as `status` hashes nothing and would spend a tenth of its time on it. */
const crypto = (): typeof import('node:crypto') => createRequire(process.execPath)('node:crypto');

const hash = (text: string): string => crypto().createHash('sha256').update(encode(text)).digest('hex').slice(0, 16);

/** Spaces at the very end do not count, as an interrupted `writeInPlace` leaves some. */
export const fingerprint = (text: string): string => hash(text.replace(/(?<! ) +$/, ''));

/** Named by its content, so that a later backup never replaces an earlier one and damage shows. */
const backupName = ({ owner, target }: JournalRecord, text: string): string =>
  `${owner}-${hash(target + text)}-${basename(target)}`;

export function saveBackup(record: JournalRecord, text: string): string {
  const name = backupName(record, text);
  patiently('write', homeFile('backups', name), () => {
    mkdirSync(homeFile('backups'), { recursive: true, mode: 0o700 });
    writeFileSync(homeFile('backups', name), encode(text), { mode: 0o600, flush: true });
  });
  return name;
}

/** Undefined where the backup is gone or has been changed. */
export function readBackup(record: SettingsRecord): string | undefined {
  const bytes = record.backup === undefined ? undefined : readBytes(homeFile('backups', record.backup));
  const text = bytes && decode(bytes);
  return text !== undefined && backupName(record, text) === record.backup ? text : undefined;
}

export function removeBackup({ backup }: SettingsRecord): void {
  if (backup) remove(homeFile('backups', backup));
  removeEmptyFolders([homeFile('backups')]);
}
