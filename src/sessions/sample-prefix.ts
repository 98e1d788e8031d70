/** The ids of the sessions that `test` and `doctor` make up start with this. */
export const SAMPLE_PREFIX = 'toastbell-test-';
