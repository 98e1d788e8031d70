import type { ShownState, SessionEvent } from './event.ts';
import type { AlertKind, Detail } from '../message/detail.ts';
import type { Origin } from '../platform/platform.ts';
import { SAMPLE_PREFIX } from './sample-prefix.ts';

export interface Session {
  /** Random. It is the toast's tag, and all that a click carries. */
  id: string;
  /** The agent and its own id for the session. */
  readonly key: string;
  readonly agent: SessionEvent['agent'];
  cwd: string;
  project: string;
  branch?: string | undefined;
  origin: Origin;
  /** The file in which the agent records what it does. */
  transcript?: string | undefined;
  state: 'working' | 'waiting' | 'done';
  since: number;
  turnStartedAt?: number | undefined;
  /** What the agent's own signs said at the last look. */
  activity?: ShownState | undefined;
  /** Its process is gone, but its last result still waits to be seen. */
  hasEnded?: boolean;
  notice?: Alert | undefined;
  /** A toast with its id may be on screen. */
  hasToast?: boolean | undefined;
  /** A request that was taken for answered before its dialog was ever seen. The dialog may yet come. */
  unconfirmed?: Alert | undefined;
}

/** What a session's one toast is about, and how far it has got. */
export interface Alert {
  readonly kind: AlertKind | 'message';
  readonly title?: string | undefined;
  readonly requests: readonly Detail[];
  readonly turnMs?: number | undefined;
  readonly leftToAgent?: SessionEvent['leftToAgent'];
  /** More than one where a burst of finished turns shares it. */
  readonly turns: number;
  /** The agent's time for the event. */
  readonly sentAt: number;
  /** Its words have not been shown yet. */
  isDue: boolean;
  /** When it sounded, which it does once. */
  shownAt?: number | undefined;
  heldBy?: Rule | undefined;
  /** The agent's own signs have agreed with it, so their next change ends it. */
  isConfirmed?: boolean;
  /** No hook has told of it, only the agent's title or files. */
  isFromSign?: boolean;
  /** The user has clicked it or been to its tab. */
  isAttended?: boolean;
  isPushed?: boolean | undefined;
  reminders: number;
}

/** Why an alert is held, as the log names it. */
export type Rule =
  `events.${AlertKind}` | 'quiet.projects' | 'quiet.minTurnSeconds' | 'quiet.hours' | 'quiet.whenLooking' | 'snooze';

export const UNKNOWN_REQUEST: Detail = { action: 'say', text: '' };

export const newNotice = (kind: Alert['kind'], request: Detail, sentAt: number): Alert => ({
  kind,
  requests: [request],
  turns: 1,
  sentAt,
  isDue: true,
  reminders: 0,
});

export const sessionKey = ({ agent, sessionId }: Pick<SessionEvent, 'agent' | 'sessionId'>): string =>
  `${agent?.id ?? ''}:${sessionId}`;

/** Not one that stands for a `send`, a `run` or a `test`. */
export const isAgentSession = ({ agent, key }: Pick<SessionEvent, 'agent'> & { key: string }): boolean =>
  agent !== undefined && !key.includes(SAMPLE_PREFIX);

export const isLive = (session: Session): boolean => isAgentSession(session) && !session.hasEnded;

export const isRequest = (kind: string | undefined): boolean => kind === 'approval' || kind === 'question';

/** Those that wait come first, the longest wait first. */
export function byUrgency(a: Session, b: Session): number {
  const rank = (session: Session): number =>
    !isAgentSession(session) ? 3 : session.state === 'waiting' ? 0 : session.notice ? 1 : 2;
  return rank(a) - rank(b) || (a.state === 'waiting' ? a.since - b.since : b.since - a.since);
}

/** The project, with its branch where another session would look the same. */
export function projectLabel(session: Session, sessions: readonly Session[]): string {
  const isShared = sessions.some((other) => other !== session && isLive(other) && other.project === session.project);
  return isShared && session.branch ? `${session.project} (${session.branch})` : session.project;
}
