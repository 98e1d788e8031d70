// The made-up events of `test` and `doctor`.

/** Their sessions' ids start with this. */
export const SAMPLE_PREFIX = 'toastbell-test-';

/** `doctor` may try several agents, and one sound is enough. */
export const SILENT_SAMPLE_PREFIX = `${SAMPLE_PREFIX}silent-`;

export const SAMPLE = { approval: 'npm test', done: 'All 12 tests pass.' };
