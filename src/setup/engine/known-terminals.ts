import { existsSync } from 'node:fs';
import type { Journal } from './journal.ts';
import { findTerminals, type Terminal } from '../../platform/windows/terminals.ts';

/** Those in the usual places, those named now, and those named to an earlier `install`. */
export function knownTerminals(journal: Journal, namedFiles: readonly string[] = []): Terminal[] {
  const earlier = journal.records.filter(({ owner, target }) => owner === 'terminal' && existsSync(target));
  return findTerminals([...namedFiles, ...earlier.map(({ target }) => target)]);
}
