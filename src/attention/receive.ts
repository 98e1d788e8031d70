import type { Arrival } from '../alert.ts';
import { type Session, sessionKey } from './session.ts';

const SIMULTANEOUS_MS = 500;

export const newSession = (arrival: Arrival, id: string, now: number): Session => {
  const { agent, cwd, project, branch, origin } = arrival;
  return { id, key: sessionKey(arrival), agent, cwd, project, branch, origin, state: 'done', since: now };
};

/** Takes an arrival into its session, and says whether it is news, and so worth a sound. */
export function receive(session: Session, arrival: Arrival, now: number): boolean {
  const { kind, cwd, project, branch, origin, title, turnMs, sentAt = now } = arrival;
  const { notice: open, state, since } = session;
  Object.assign(session, { cwd, project, branch, origin, since: now, notice: undefined });
  if (kind === 'idle' || kind === 'working' || kind === 'end') return false;

  const request = arrival.request ?? { action: 'say', text: '' };
  session.state = kind === 'approval' || kind === 'question' ? 'waiting' : 'done';
  const isWaitingStill = state === 'waiting' && session.state === 'waiting' && now - since < 3000;
  const joins = open && isWaitingStill && Math.abs(sentAt - open.sentAt) < SIMULTANEOUS_MS;
  session.notice = { kind, title, turnMs, sentAt, requests: joins ? [...open.requests, request] : [request] };
  return !joins && !arrival.isRepeat;
}
