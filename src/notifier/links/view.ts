// What a linked desktop is told of a session. No process id or transcript is part of it.
import { type FarSubject, wordsOf } from '../../sessions/mirror.ts';
import { isKnownOpen } from '../../sessions/requests.ts';
import {
  byUrgency,
  isLive,
  openRequests,
  type Request,
  type Result,
  type Session,
  withMachine,
} from '../../sessions/session.ts';
import {
  LARGEST_OFFER,
  MOST_OFFERS,
  MOST_REQUESTS,
  MOST_SESSIONS,
  type OfferedSession,
} from '../../transport/link/protocol.ts';
import type { Answers } from '../answers.ts';
import type { HandOver } from './hand-over.ts';

/** For how long a message or a script's result is still passed on. */
const NEWS_MS = 60_000;

export interface Viewer {
  readonly now: number;
  readonly isSnoozed: boolean;
  readonly handed: HandOver['handed'];
  /** Absent for one that may not answer. */
  readonly answers: Answers | undefined;
}

export const listedSessions = (sessions: readonly Session[], now: number): Session[] =>
  sessions
    .filter((session) => !session.far?.isOutOfReach && (isLive(session) || now - session.lastEventAt < NEWS_MS))
    .toSorted(byUrgency)
    .slice(0, MOST_SESSIONS);

export function farView(session: Session, { now, isSnoozed, handed, answers }: Viewer): OfferedSession {
  const { id, agent, test, cwd, branch, repository, task, state, since, result } = session;
  const project = withMachine(session.project, session);
  const subject = (one: Request | Result): FarSubject => ({
    id: one.id,
    detail: one.detail,
    hasSounded: one.shownAt !== undefined && handed.get(one.id) !== 'there',
    leftToAgent: one.leftToAgent,
    isAttended: one.isAttended,
    isDismissed: one.isDismissed,
    isPushed: one.isPushed && !handed.has(one.id),
  });
  const requests = openRequests(session)
    .slice(0, MOST_REQUESTS)
    .map((request, index) => {
      const offer = index < MOST_OFFERS ? answers?.offerToLink(session, request) : undefined;
      return {
        ...subject(request),
        kind: request.kind,
        farShownAt: request.shownAt,
        isKnownOpen: isKnownOpen(session, request, now),
        offer: offer && JSON.stringify(offer).length <= LARGEST_OFFER ? offer : undefined,
      };
    });
  return {
    id,
    agent,
    test,
    cwd,
    project,
    branch,
    repository,
    task,
    state,
    since,
    requests,
    result: result?.isFinal ? { ...subject(result), ...wordsOf(result) } : undefined,
    hasEnded: session.hasEnded === true,
    isMuted: session.isMuted === true,
    isWatched: session.heldBy === 'quiet.whenLooking',
    isSnoozed,
  };
}
