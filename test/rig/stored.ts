import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sessionKey, newSession } from '../../src/sessions/session.ts';

/** Stores sessions as a notifier does. One with a `detail` waits for that or, if it is done, has it as its result. */
export function storeSessions(toastbellHome: string, sessions): void {
  const stored = sessions.map(({ detail, ...session }) => {
    const told = { id: session.id, detail, at: session.since, shownAt: session.since };
    const isWaiting = session.state === 'waiting';
    return {
      ...newSession(sessionKey({ ...session, sessionId: session.id }), session, session.id, Date.now()),
      requests:
        detail && isWaiting ? [{ ...told, key: '', kind: 'approval', standing: 'open', endsWithEvent: true }] : [],
      result: detail && !isWaiting ? { ...told, kind: session.state, turns: 1, isFinal: true } : undefined,
      ...session,
    };
  });
  mkdirSync(toastbellHome, { recursive: true });
  writeFileSync(join(toastbellHome, 'sessions.json'), JSON.stringify({ format: 2, sessions: stored }));
}
