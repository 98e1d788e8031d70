// The made-up events of `test` and `doctor`.
import { SAMPLE_PREFIX } from '../sessions/sample-prefix.ts';

export { SAMPLE_PREFIX };

/** `doctor` may try several agents, and one sound is enough. */
export const SILENT_SAMPLE_PREFIX = `${SAMPLE_PREFIX}silent-`;

export const SAMPLE = { approval: 'npm test', done: 'All 12 tests pass.' };
