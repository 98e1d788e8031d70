// A session on another machine. Its own notifier decides what it waits for, and this one decides what the user is told.
import type { Detail } from '../message/detail.ts';
import type { Origin } from '../platform/platform.ts';
import type { ListedRequest, Place } from './event.ts';
import type { Result, Session, Told } from './session.ts';

export interface FarSubject extends Pick<Told, 'leftToAgent' | 'isAttended' | 'isDismissed' | 'isPushed'> {
  readonly id: string;
  readonly detail: Detail;
  /** It has sounded already: on the far side while there was no link, or through a link that has ended. */
  readonly hasSounded: boolean;
}

export interface FarRequest extends FarSubject {
  readonly kind: ListedRequest['kind'];
  readonly isKnownOpen: boolean;
  /** On the far clock. It stays when the wait gets a new id, as when a slow hook brings its words. */
  readonly farShownAt?: number | undefined;
}

export interface FarSession extends Place, Pick<Session, 'id' | 'agent' | 'test' | 'task' | 'state' | 'since'> {
  readonly requests: readonly FarRequest[];
  readonly result?: (FarSubject & Pick<Result, 'kind' | 'title' | 'turnMs' | 'turns' | 'hasCommand'>) | undefined;
  readonly hasEnded: boolean;
  readonly isMuted: boolean;
  /** The user is looking at its pane. */
  readonly isWatched: boolean;
  /** The user has run `snooze` over there. */
  readonly isSnoozed: boolean;
}

export interface Link {
  readonly key: string;
  readonly machine: string;
  /** The terminal here that shows the link's sessions, as far as that is known. */
  readonly origin: Origin;
}

/** `since` is on the far clock, which read `farNow` at that moment. */
export type Mirrored = { link: Link; far: FarSession; farNow: number } | 'cut' | 'gone';

export const mirrorKey = (link: Link, farId: string): string => `link ${link.key}:${farId}`;

export function mirror(session: Session, mirrored: Mirrored, now: number): void {
  if (mirrored === 'gone') return void (session.endReason = 'it has ended over there, or its link has');
  if (mirrored === 'cut') return void (session.far &&= { ...session.far, isOutOfReach: true });
  const { link, far, farNow } = mirrored;
  const { id, requests, result, state, since, isWatched, isSnoozed, ...same } = far;
  const isReturning = session.far?.isOutOfReach ?? true;
  Object.assign(session, same, { lastEventAt: now, origin: { window: session.origin.window, ...link.origin } });
  session.far = { link: link.key, machine: link.machine, id, isWatched, isSnoozed, isOutOfReach: false };

  /** While the link holds, the far side pushes nothing, so only what it did before counts. */
  const told = (subject: FarSubject, known: Told | undefined): Told => ({
    ...known,
    at: known?.at ?? now,
    shownAt: known?.shownAt ?? (subject.hasSounded ? now : undefined),
    leftToAgent: subject.leftToAgent,
    isAttended: known?.isAttended || subject.isAttended,
    isDismissed: known?.isDismissed || subject.isDismissed,
    isPushed: known?.isPushed || (isReturning && subject.hasSounded && subject.isPushed),
  });
  // Ids are made this side's own, so that none can stand for a request of another session.
  const own = (subject: FarSubject): string => `${session.id} ${subject.id}`;
  const earlier = ({ id, farShownAt }: FarRequest): Told | undefined =>
    session.requests.find(({ key }) => key === id) ??
    session.requests.find((one) => farShownAt !== undefined && one.farShownAt === farShownAt);
  session.requests = requests.map((request) => ({
    ...told(request, earlier(request)),
    farShownAt: request.farShownAt,
    id: own(request),
    key: request.id,
    kind: request.kind,
    detail: request.detail,
    standing: 'open',
    isConfirmed: true,
    endsWithEvent: request.isKnownOpen,
  }));
  const last = session.result;
  const burst =
    result && result.turns > 1 && last ? { at: now, shownAt: last.shownAt, isPushed: last.isPushed } : undefined;
  session.result = result && {
    ...told(result, last?.id === own(result) ? last : burst),
    ...wordsOf(result),
    id: own(result),
    isFinal: true,
  };
  session.turn.isWorking = state === 'working';
  if (state !== session.state) Object.assign(session, { state, since: now - Math.max(0, farNow - since) });
}

export const wordsOf = ({
  kind,
  detail,
  title,
  turnMs,
  turns,
  hasCommand,
}: Omit<NonNullable<FarSession['result']>, 'hasSounded'>) => ({ kind, detail, title, turnMs, turns, hasCommand });
