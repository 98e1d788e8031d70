// The made-up events of `test` and `doctor`.
import type { SessionEvent } from '../sessions/event.ts';
import type { Payload } from './payload.ts';

export const SAMPLE = { approval: 'npm test', done: 'All 12 tests pass.' };

/** `doctor` may try several agents, and one sound is enough. */
export const asTest = (payload: Payload, isSilent: boolean): Payload => ({
  ...payload,
  toastbell_test: isSilent ? 'silent' : 'audible',
});

export const testOf = ({ toastbell_test: test }: Payload): SessionEvent['test'] =>
  test === 'silent' || test === 'audible' ? test : undefined;
