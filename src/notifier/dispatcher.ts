import { findAgent } from '../agents/list.ts';
import { type Arrival, SAMPLE_PREFIX } from '../alert.ts';
import { newSession, receive } from '../attention/receive.ts';
import { type Notice, projectLabel, type Session, sessionKey } from '../attention/session.ts';
import { announce } from '../channels/announce.ts';
import { withdrawNote } from '../channels/desktop.ts';
import type { Report } from '../client/protocol.ts';
import { languageOf } from '../config/language.ts';
import { loadConfig } from '../config/read.ts';
import { type Phrases, phrasesIn } from '../message/phrases.ts';
import { type Words, wordsFor } from '../message/wording.ts';
import { logEvent } from '../records/event-log.ts';
import { readSessions, writeSessions } from '../records/session-store.ts';
import { withCurrentWindow } from '../terminal/window.ts';
import { randomId } from './listen.ts';

const MOST_SESSIONS = 200;

/** Keeps the sessions, and takes each arrival to the channels. */
export class Dispatcher {
  private readonly sessions = new Map(readSessions().map((session) => [session.key, session]));

  async dispatch(arrival: Arrival): Promise<Report | undefined> {
    const key = sessionKey(arrival);
    const session = this.sessions.get(key) ?? newSession(arrival, randomId(), Date.now());
    const wasShown = session.notice !== undefined;
    this.sessions.set(key, session);
    const isNews = receive(session, arrival, Date.now());
    session.origin = withCurrentWindow(session.origin, session.project);
    const entry = { agent: session.agent?.name, project: session.project, event: arrival.kind };
    if (arrival.kind === 'end') this.sessions.delete(key);
    setImmediate(() => this.save());

    if (!session.notice) {
      logEvent({ ...entry, note: 'no alert is due', outcomes: wasShown ? [await withdrawNote(session.id)] : [] });
      return undefined;
    }
    const config = loadConfig();
    const { kind } = session.notice;
    if (kind !== 'message' && !config[`events.${kind}`] && !arrival.sessionId.startsWith(SAMPLE_PREFIX)) {
      logEvent({
        ...entry,
        note: `held: events.${kind} is off`,
        outcomes: wasShown ? [await withdrawNote(session.id)] : [],
      });
      return undefined;
    }
    const sound = isNews ? config[session.state === 'waiting' ? 'sound.approval' : 'sound.done'] : 'none';
    const words = this.wordsOf(session, session.notice, phrasesIn[languageOf(config)]);
    const agent = arrival.sessionId.startsWith(SAMPLE_PREFIX) ? undefined : findAgent(session.agent?.id);
    const leftToAgent = agent?.ownChannel?.(session.origin, session.cwd);
    const outcomes = await announce({ id: session.id, ...words }, session.origin, { sound, leftToAgent });
    logEvent({ ...entry, outcomes });
    return { words, outcomes };
  }

  private wordsOf(session: Session, { kind, title = '', requests, turnMs }: Notice, phrases: Phrases): Words {
    if (kind === 'message') return { title, body: requests[0]?.text ?? '' };
    const project = projectLabel(session, this.sessions.values());
    return wordsFor({ kind, project, agent: session.agent?.name ?? '', requests, turnMs }, phrases);
  }

  private save(): void {
    const newestFirst = [...this.sessions.values()].toSorted((a, b) => b.since - a.since);
    for (const { key } of newestFirst.splice(MOST_SESSIONS)) this.sessions.delete(key);
    writeSessions(newestFirst);
  }
}
