// What an agent's child processes tell, where it shows its state nowhere else.
import { platform } from '../../platform/platform.ts';
import type { Session } from '../../sessions/session.ts';

/** The system counts a process's start in coarse steps. */
const SLACK_MS = 30;
/** An agent that a hook has sent on records that within this time. */
const RESUME_MS = 400;
/** Agents end a hook by then. */
export const LONGEST_HOOK_MS = 60_000;

/** Undefined where that cannot be told. */
export const childrenSince = ({ origin: { pid } }: Session, time: number): number[] | undefined =>
  pid === undefined ? undefined : platform.childrenSince(pid, time - SLACK_MS);

const hooksSeenAt = new Map<string, number>();

/** The hooks of its turn's end still run or have only just ended, so one of them may yet send the agent on. */
export function isEndUndecided(session: Session): boolean {
  const { key, result, turn } = session;
  const now = Date.now();
  const isClaimed = result && !result.isFinal && turn.sentAt !== undefined && now - turn.sentAt < LONGEST_HOOK_MS;
  if (isClaimed && childrenSince(session, turn.sentAt!)?.length) hooksSeenAt.set(key, now);
  for (const [other, at] of hooksSeenAt) if (now - at >= RESUME_MS) hooksSeenAt.delete(other);
  return hooksSeenAt.has(key);
}

/** A command without its quotes, as each shell on the way quotes it anew. */
export const unquoted = (words: string): string =>
  words
    .replace(/['"\\]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
