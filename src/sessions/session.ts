// Times are on the notifier's monotonic clock, except `sentAt`, which is the agent's.
import type { AlertKind, Detail } from '../message/detail.ts';
import type { Origin } from '../platform/platform.ts';
import type { AgentEvent, ListedRequest, Observation, Place, SessionEvent } from './event.ts';

export interface Session extends Place, Pick<SessionEvent, 'agent' | 'test'> {
  /** Random. It names the session's one notification, and is all that a click carries. */
  id: string;
  /** The agent and its own id for the session. */
  readonly key: string;
  origin: Origin;
  /** Present for a session on another machine, with its id there. */
  far?:
    | { link: string; machine: string; id: string; isWatched: boolean; isSnoozed: boolean; isOutOfReach: boolean }
    | undefined;
  /** The file in which the agent records what it does. */
  transcript?: string | undefined;
  task?: string | undefined;

  state: 'working' | 'waiting' | 'done' | 'failed';
  since: number;
  turn: Turn;
  requests: Request[];
  result?: Result | undefined;
  /** The latest observation. `since` is when its state began, and `inputAt` is the user's last input. */
  observed: Omit<Observation, 'requests'> & { since: number; inputAt?: number | undefined; listsRequests?: boolean };
  lastEventAt: number;
  /** When an event last said that a dialog is over. */
  lastCloseAt?: number;
  recentEvents: string[];
  /** Its process is gone, but its last result has yet to be seen. */
  hasEnded?: boolean;
  /** It is to leave the board, for this reason. */
  endReason?: string;

  isMuted?: boolean;
  lastShownAt?: number;
  /** Identifies what its notification says. Absent where there is none. */
  shown?: string | undefined;
  /** Its alert is a line in the summary after a pause, and has no notification of its own. */
  isSummarised?: boolean;
  heldBy?: Rule | undefined;
}

export interface Turn {
  id?: string | undefined;
  earlierIds: string[];
  isWorking: boolean;
  /** When a person last gave the agent work. */
  startedAt?: number | undefined;
  endedAt?: number | undefined;
  /** The agent's time for the latest start or end of a turn. */
  sentAt?: number | undefined;
  /** Progress that matched no request, whose own event may have been overtaken. */
  unmatched: { key: string | undefined; at: number; sentAt: number | undefined }[];
  /** The agent has been seen at its prompt, which a script's run never is. */
  hasIdled?: boolean;
  /** The agent's time for its latest `idle` event. One that has sent any sends one after each turn. */
  idleAt?: number | undefined;
}

/** How far the user has been told of a request or a result. */
export interface Told extends Pick<SessionEvent, 'leftToAgent'> {
  /** When it was claimed. */
  at: number;
  /** When it sounded, which it does once. */
  shownAt?: number | undefined;
  /** The user has been to its tab since, so it is neither repeated nor pushed. */
  isAttended?: boolean | undefined;
  isDismissed?: boolean | undefined;
  isPushed?: boolean | undefined;
  reminders?: number;
}

export interface Request
  extends ListedRequest, Told, Pick<AgentEvent, 'subagent' | 'sentAt' | 'endsWithEvent' | 'mayFlicker'> {
  /** For a far request, when its own machine first told of it. */
  farShownAt?: number | undefined;
  /** Unlike the key, it differs between two calls that read alike. */
  readonly id: string;
  /** An `answered` one stays until its tool ends, so that this end closes no other. */
  standing: 'claimed' | 'open' | 'answered';
  /** No event told of it, only an observation. */
  readonly isUnhooked?: boolean;
  /** It can be answered from outside its terminal, so its notification has buttons. */
  isAnswerable?: boolean;
  /** When the way to answer it was found to have gone. */
  offerLostAt?: number | undefined;
  /** Its event alone is not believed. */
  needsObservation?: boolean;
  /** An observation has agreed with it, so the next that does not ends it. */
  isConfirmed?: boolean;
}

/** What came of a turn. A `question` is an answer that ends by asking one. */
export interface Result
  extends Told, Pick<AgentEvent, 'title' | 'turnMs' | 'hold' | 'hasCommand' | 'outlastsTurns' | 'expectsIdle'> {
  readonly id: string;
  readonly kind: Exclude<AlertKind, 'approval'> | 'message';
  readonly detail: Detail;
  /** More than one where a burst of turns shares it. */
  turns: number;
  /** False while the agent may still go on. */
  isFinal: boolean;
  isConfirmed?: boolean;
}

/** The rules' decision that the user should be told, and of what. */
export interface Alert extends Pick<Result, 'title' | 'turnMs' | 'hasCommand'> {
  readonly kind: AlertKind | 'message';
  readonly details: readonly Detail[];
  readonly turns?: number;
  /** Nothing shows whether it has been answered since. */
  readonly isUnsure?: boolean;
}

/** Why an alert is held, as the log names it. */
export type Rule =
  | `events.${AlertKind}`
  | `quiet.${'projects' | 'minTurnSeconds' | 'hours' | 'whenLooking'}`
  | 'snooze'
  | 'mute'
  | 'a cut link';

export type Effect = { readonly session: Session } & (
  | {
      readonly type: 'show';
      readonly alert: Alert;
      readonly withSound: boolean;
      readonly leftToAgent?: Told['leftToAgent'];
      /** For a reminder. */
      readonly waitedMs?: number;
    }
  | { readonly type: 'hold'; readonly alert: Alert; readonly rule: Rule }
  | { readonly type: 'push'; readonly alert: Alert }
  | { readonly type: 'withdraw'; readonly reason: string }
  /** One notification, under the id of `session`, for all that a pause has held. */
  | {
      readonly type: 'summary';
      readonly members: readonly { session: Session; alert: Alert }[];
      readonly withSound: boolean;
    }
);

export const NO_DETAIL: Detail = { action: 'say', text: '' };

export const sessionKey = ({ agent, sessionId }: Pick<SessionEvent, 'agent' | 'sessionId'>): string =>
  `${agent?.id ?? ''}:${sessionId}`;

export function newSession(
  key: string,
  start: Pick<Session, 'agent' | 'test' | 'cwd' | 'project' | 'origin'>,
  id: string,
  now: number,
): Session {
  const { agent, test, cwd, project, origin } = start;
  return {
    id,
    key,
    agent,
    test,
    cwd,
    project,
    origin,
    state: 'done',
    since: now,
    turn: { earlierIds: [], unmatched: [], isWorking: false },
    requests: [],
    observed: { since: now },
    lastEventAt: now,
    recentEvents: [],
  };
}

/** Not one that stands for a `send`, a `run` or a `test`. */
export const isAgentSession = ({ agent, test }: Pick<Session, 'agent' | 'test'>): boolean =>
  agent !== undefined && test === undefined;

export const isLive = (session: Session): boolean => isAgentSession(session) && !session.hasEnded;

export const openRequests = ({ requests }: Pick<Session, 'requests'>): Request[] =>
  requests.filter(({ standing }) => standing === 'open');

/** What the session's notification is about: its open requests, or else its result until that has been seen. */
export function subjectsOf(session: Session): (Request | Result)[] {
  const open = openRequests(session);
  const subjects = open.length > 0 ? open : session.result?.isFinal ? [session.result] : [];
  return subjects.filter(({ isDismissed }) => !isDismissed);
}

/** Those that wait come first, the longest wait first. */
export function byUrgency(a: Session, b: Session): number {
  const rank = (session: Session): number =>
    !isAgentSession(session) ? 3 : session.state === 'waiting' ? 0 : subjectsOf(session).length ? 1 : 2;
  return rank(a) - rank(b) || (a.state === 'waiting' ? a.since - b.since : b.since - a.since);
}

export const withMachine = (project: string, { far }: Pick<Session, 'far'>): string =>
  far ? `${project} @ ${far.machine}` : project;
