// Sessions and their notices, put into words.
import { type Alert, projectLabel, type Session } from '../sessions/session.ts';
import type { Phrases } from '../message/phrases.ts';
import { duration, type Words, wordsFor } from '../message/wording.ts';

export interface Voice {
  readonly sessions: readonly Session[];
  readonly phrases: Phrases;
  readonly withRequests: boolean;
}

export function noticeWords(session: Session, notice: Alert, { sessions, phrases, withRequests }: Voice): Words {
  const { kind, title = '', turnMs, turns } = notice;
  const requests = withRequests ? notice.requests : notice.requests.map(() => ({ action: 'say', text: '' }) as const);
  if (kind === 'message') return { title, body: requests[0]?.text ?? '' };
  const project = projectLabel(session, sessions);
  return wordsFor({ kind, project, agent: session.agent?.name ?? '', requests, turnMs, turns }, phrases);
}

export const reminderWords = (session: Session, notice: Alert, voice: Voice): Words => ({
  ...noticeWords(session, notice, voice),
  footer: voice.phrases.waited(duration(Date.now() - session.since, voice.phrases)),
});

export function summaryWords(waiting: readonly Session[], voice: Voice): Words {
  const [only] = waiting;
  if (waiting.length === 1) return reminderWords(only!, only!.notice!, voice);
  const titles = waiting.map((session) => noticeWords(session, session.notice!, voice).title);
  return { title: voice.phrases.stillWaiting(waiting.length), body: titles.join('\n') };
}
