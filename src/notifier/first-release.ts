// Reads the sessions that 0.1.0 stored, so that an upgrade neither loses a wait nor announces it again.
import { loadConfig } from '../config/read.ts';
import type { Detail } from '../message/detail.ts';
import { signatureOf } from '../sessions/alerts.ts';
import { isRequest } from '../sessions/event.ts';
import { type Alert, newSession, NO_DETAIL, type Session, type Told } from '../sessions/session.ts';

export interface FirstSession extends Session {
  readonly turnStartedAt?: number;
  readonly notice?: Omit<Told, 'at'> &
    Pick<Alert, 'kind' | 'title' | 'turnMs'> & { requests: Detail[]; turns: number; sentAt: number };
}

export function fromFirstRelease({ notice, turnStartedAt, ...old }: FirstSession): Session {
  const { id, key, state, since: at } = old;
  const test = key.includes(':toastbell-test-') ? 'audible' : undefined;
  const session: Session = { ...newSession(key, { ...old, test }, id, at), ...old };
  Object.assign(session.turn, { isWorking: state !== 'done', startedAt: turnStartedAt });
  if (!notice) return session;

  const { kind, requests: details, sentAt, ...told } = notice;
  if (isRequest(kind)) {
    const request = { ...told, key: '', kind, at, sentAt, standing: 'open' } as const;
    session.requests = details.map((detail, index) => ({ ...request, id: `${index}`, detail }));
  } else {
    session.result = { ...told, id, kind, at, detail: details[0] ?? NO_DETAIL, isFinal: true };
    Object.assign(session.turn, { endedAt: at, sentAt });
  }
  if (told.shownAt === undefined) return session;
  return { ...session, shown: signatureOf(session, loadConfig()), lastShownAt: told.shownAt };
}
