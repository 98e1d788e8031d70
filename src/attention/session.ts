import { type AlertKind, type Arrival, type Origin, type Request, SAMPLE_PREFIX } from '../alert.ts';

export interface Session {
  /** Random. It is the toast's tag, and all that a click carries. */
  readonly id: string;
  /** The agent and its own id for the session. */
  readonly key: string;
  readonly agent: Arrival['agent'];
  cwd: string;
  project: string;
  branch: string | undefined;
  origin: Origin;
  state: 'working' | 'waiting' | 'done';
  since: number;
  notice?: Notice | undefined;
}

/** What a session's one toast is about. */
export interface Notice {
  readonly kind: AlertKind | 'message';
  readonly title?: string | undefined;
  readonly requests: readonly Request[];
  readonly turnMs?: number | undefined;
  readonly sentAt: number;
}

export const sessionKey = ({ agent, sessionId }: Pick<Arrival, 'agent' | 'sessionId'>): string =>
  `${agent?.id ?? ''}:${sessionId}`;

/** Not one that stands for a `send`, a `run` or a `test`. */
export const isAgentSession = ({ agent, key }: Session): boolean => agent !== undefined && !key.includes(SAMPLE_PREFIX);

/** The project, with its branch where another session would look the same. */
export function projectLabel(session: Session, sessions: Iterable<Session>): string {
  const isShared = [...sessions].some(
    (other) => other !== session && isAgentSession(other) && other.project === session.project,
  );
  return isShared && session.branch ? `${session.project} (${session.branch})` : session.project;
}
