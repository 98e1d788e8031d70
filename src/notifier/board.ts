import { byUrgency, isLive, projectLabel, type Session } from '../sessions/session.ts';
import { phrasesOf } from '../config/language.ts';
import { loadConfig } from '../config/read.ts';
import { describeDetail } from '../message/wording.ts';
import { readSessions } from './session-store.ts';
import { platform } from '../platform/platform.ts';

export interface BoardRow {
  readonly id: string;
  readonly agent: string;
  readonly project: string;
  readonly folder: string;
  readonly state: Session['state'];
  readonly since: string;
  /** What it waits for or what came of its turn, until that has been seen to. */
  readonly request: string;
}

/** Every live session, the longest wait first. It reads what the notifier has stored, and needs none to be running. */
export function readBoard(): BoardRow[] {
  const config = loadConfig();
  const sessions = readSessions().filter(
    (session) => isLive(session) && (!session.origin.pid || platform.isRunning(session.origin)),
  );
  return sessions.toSorted(byUrgency).map((session) => ({
    id: session.id,
    agent: session.agent!.name,
    project: projectLabel(session, sessions),
    folder: session.cwd,
    state: session.state,
    since: new Date(session.since).toISOString(),
    request: (config['privacy.details'] ? (session.notice?.requests ?? []) : [])
      .map((request) => describeDetail(request, phrasesOf(config)))
      .filter(Boolean)
      .join(' | '),
  }));
}
