import type { Report } from '../transport/protocol.ts';

const LONGEST_WAIT_MS = 5000;

type Result = Promise<Report | undefined> | undefined;

/** Where `toastbell test` and the report of its sample event meet, whichever comes first. */
const meetings = new Map<string, { result: Promise<Report | undefined>; settle(result: Result): void }>();

export function meetingFor(sessionId: string): { result: Promise<Report | undefined>; settle(result: Result): void } {
  const known = meetings.get(sessionId);
  if (known) return known;
  let settle!: (result: Result) => void;
  const meeting = { result: new Promise<Report | undefined>((resolve) => (settle = resolve)), settle };
  meetings.set(sessionId, meeting);
  setTimeout(() => settle(undefined), LONGEST_WAIT_MS).unref();
  setTimeout(() => meetings.delete(sessionId), 10 * LONGEST_WAIT_MS).unref();
  return meeting;
}
