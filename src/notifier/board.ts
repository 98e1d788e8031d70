// The board as every surface draws it.
import { platform } from '../platform/platform.ts';
import { phrasesOf } from '../config/language.ts';
import { loadConfig } from '../config/read.ts';
import type { Config } from '../config/schema.ts';
import { describeDetail } from '../message/wording.ts';
import { isKnownOpen } from '../sessions/requests.ts';
import { byUrgency, isLive, openRequests, type Request, type Session } from '../sessions/session.ts';
import type { BoardRow, RequestRow } from '../transport/protocol.ts';
import { projectLabel } from './compose.ts';
import { readStored } from './session-store.ts';

/** Every live session, the longest wait first. It reads what the notifier has stored, and needs none to be running. */
export function readBoard(): BoardRow[] {
  const { sessions, skew } = readStored();
  const running = sessions.filter(({ origin }) => !origin.pid || platform.isRunning(origin));
  return boardRows(running, skew, loadConfig());
}

/** `skew` is how far the time of day is ahead of the sessions' clock. */
export function boardRows(all: readonly Session[], skew: number, config: Config): BoardRow[] {
  const [sessions, withDetails] = [all.filter(isLive), config['privacy.details']];
  return sessions.toSorted(byUrgency).map((session) => {
    const { result } = session;
    const open = openRequests(session);
    const isResultShown = result?.isFinal && (!result.isDismissed || result.kind === 'failed');
    const subjects = open.length > 0 ? open : isResultShown ? [result] : [];
    const texts = (withDetails ? subjects : []).flatMap(
      ({ detail }) => describeDetail(detail, phrasesOf(config)) || [],
    );
    const project = projectLabel(session, { sessions, withDetails });
    return {
      id: session.id,
      agent: session.agent!.name,
      project,
      folder: session.cwd,
      state: session.state,
      since: new Date(session.since + skew).toISOString(),
      request: texts.join(' | '),
      waitsFor: open.length > 0 ? texts : [],
      machine: session.far?.machine ?? null,
      task: (withDetails && session.task) || '',
      isOutOfReach: session.far?.isOutOfReach === true,
      isMuted: session.isMuted === true,
      isUnsure: open.length > 0 && !open.some((request) => isKnownOpen(session, request, Date.now() - skew)),
    };
  });
}

export const requestRows = (
  session: Session,
  config: Config,
  answering: (request: Request) => Pick<RequestRow, 'isSent' | 'buttons'>,
): RequestRow[] =>
  openRequests(session).map((request) => ({
    id: request.id,
    text: config['privacy.details'] ? describeDetail(request.detail, phrasesOf(config)) : '',
    ...answering(request),
  }));
