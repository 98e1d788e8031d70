// A session's set of requests. Events claim them, and observations confirm them.
import type { AgentObservation, ListedRequest, SessionEvent } from './event.ts';
import { NO_DETAIL, openRequests, type Request, type Session, type Told } from './session.ts';

/** A request that another hook allows shows as a dialog for up to 190 ms. */
export const CONFIRM_MS = 210;
/** Beside an open dialog an observation tells nothing new, so a request gets this long to end by itself. */
const BESIDE_MS = 500;
/** A dialog follows its hook within this time, unless another hook is slow. */
export const FRESH_MS = 5000;
/** The hook of a dialog that has been seen may still be starting. */
export const HOOK_DELAY_MS = 1000;
/** After an event, a title or a status may go on showing the dialog before it. */
export const LAG_MS = 3000;
/** The way to answer a request goes a moment before the agent shows that it is over. */
const ENDING_MS = 1000;
const MOST_REQUESTS = 50;

export function claimRequest(session: Session, event: SessionEvent & ListedKind, isLate: boolean, now: number): void {
  const { id, kind, detail = NO_DETAIL, requestKey: key = '', subagent, sentAt, endsWithEvent, leftToAgent } = event;
  if (sentAt !== undefined && session.requests.some((known) => known.key === key && known.sentAt === sentAt)) return;
  const isOver = (known: Request): boolean => (known.sentAt ?? Infinity) < (event.answersBefore ?? -Infinity);
  session.requests = session.requests.filter((known) => !isOver(known));

  const needsObservation = isLate || takeOvertaker(session, event, now);
  const standing = event.isCertain && !needsObservation && !session.observed.listsRequests ? 'open' : 'claimed';
  const request: Request = {
    id,
    key,
    kind,
    detail,
    subagent,
    sentAt,
    endsWithEvent,
    mayFlicker: event.mayFlicker,
    leftToAgent,
    at: now,
    standing,
    needsObservation,
  };
  // Its dialog was seen before its hook came, so this only adds the words.
  const seen = openRequests(session).find(({ isUnhooked }) => isUnhooked);
  if (seen && !session.observed.listsRequests)
    Object.assign(request, toldOf(seen), { standing: 'open', isConfirmed: true });
  const others = session.requests.filter((known) => known !== seen || request.standing !== 'open');
  session.requests = [...others, request].slice(-MOST_REQUESTS);
}

type ListedKind = Pick<ListedRequest, 'kind'>;

const toldOf = ({ shownAt, isAttended, isDismissed, isPushed }: Told): Omit<Told, 'at'> => ({
  shownAt,
  isAttended,
  isDismissed,
  isPushed,
});

/** Whether this request's tool has ended already. Hooks that run in the background can overtake each other. */
function takeOvertaker({ turn }: Session, { requestKey, sentAt }: SessionEvent, now: number): boolean {
  const index = turn.unmatched.findIndex((end) =>
    sentAt === undefined || end.sentAt === undefined
      ? end.key === requestKey && now - end.at < HOOK_DELAY_MS
      : (end.key ?? requestKey) === requestKey && isBefore(sentAt, end.sentAt),
  );
  if (index >= 0 && turn.unmatched[index]!.key !== undefined) turn.unmatched.splice(index, 1);
  return index >= 0;
}

/** Of two times by the agent's clock. A larger gap means that the clock was set back. */
export const isBefore = (one: number | undefined, other: number | undefined): boolean =>
  one !== undefined && other !== undefined && one < other && other - one < 60_000;

/** Closes the oldest request with the event's key or, where it has none, all that its agent or subagent had made. */
export function closeRequest(session: Session, { requestKey: key, subagent, sentAt }: SessionEvent, now: number): void {
  const earlier = session.requests.filter((known) => !isBefore(sentAt, known.sentAt));
  const closed =
    key === undefined
      ? earlier.filter((known) => known.subagent === subagent)
      : earlier.filter((known) => known.key === key).slice(0, 1);
  session.requests = session.requests.filter((known) => !closed.includes(known));
  if (closed.some(({ standing }) => standing === 'open')) session.lastCloseAt = now;
  if (key === undefined || closed.length === 0)
    session.turn.unmatched = [...session.turn.unmatched.slice(-7), { key, at: now, sentAt }];
}

export function observeRequests(session: Session, { requests, answered = [] }: AgentObservation, now: number): void {
  for (const key of new Set(answered)) {
    const count = answered.filter((other) => other === key).length;
    for (const known of session.requests.filter((one) => one.key === key).slice(0, count)) known.standing = 'answered';
  }
  if (!requests) return;
  const open = openRequests(session);
  // A hook's request that was shown before the list came is the same wait under another key.
  const hooked = open.filter((known) => !known.isUnhooked && !requests.some(({ key }) => key === known.key));
  const listed = requests.map((request): Request => {
    const known = open.find(({ key }) => key === request.key);
    const told = known ?? (hooked.length ? toldOf(hooked.shift()!) : {});
    const { leftToAgent } = session.requests.findLast(({ standing }) => standing === 'claimed') ?? {};
    return {
      id: `${request.key}@${now}`,
      at: now,
      leftToAgent,
      ...told,
      ...request,
      standing: 'open',
      isUnhooked: true,
      isConfirmed: true,
    };
  });
  const claims = session.requests.filter(({ standing, at }) => standing === 'claimed' && now - at < FRESH_MS);
  session.requests = [...(listed.length ? [] : claims), ...listed.slice(0, MOST_REQUESTS)];
}

/** When a claim opens by itself, where nothing can be observed. */
export const believedAt = ({ at, mayFlicker }: Request): number => (mayFlicker ? at + CONFIRM_MS : -Infinity);

/** Opens and closes requests as the latest observation allows by now. */
export function settleRequests(session: Session, now: number): void {
  const { state, listsRequests } = session.observed;
  if (listsRequests) return;
  if (state === 'waiting') return confirm(session, now);
  for (const request of session.requests) {
    const { standing, isConfirmed, needsObservation, at } = request;
    if (state === undefined) {
      const isDue = now >= believedAt(request) && now - at < FRESH_MS;
      if (standing === 'claimed' && !needsObservation && isDue) request.standing = 'open';
    } else if (standing === 'open' && isConfirmed) {
      request.standing = 'answered';
    } else if (standing === 'open' && now - at >= FRESH_MS) {
      // Its dialog was never seen. If that comes after all, the request is shown again.
      Object.assign(request, { standing: 'claimed', needsObservation: true });
    }
  }
}

function confirm(session: Session, now: number): void {
  const { observed, lastCloseAt = -Infinity } = session;
  const open = openRequests(session);
  const claims = session.requests.filter(({ standing }) => standing === 'claimed');
  const isFresh = ({ at }: Request): boolean => at >= observed.since - FRESH_MS;
  const believed = claims.filter((claim) => isFresh(claim) && !claim.needsObservation);
  const isBeside = open.length > 0 || lastCloseAt > observed.since;
  const confirmed = believed.filter(({ at }) =>
    isBeside ? now - at >= BESIDE_MS : now - observed.since >= CONFIRM_MS,
  );

  if (open.length + believed.length === 0) {
    const doubted = claims.findLast(isFresh);
    const isOwnDialog = doubted && observed.since >= doubted.at - BESIDE_MS;
    const lagEnd = lastCloseAt > observed.since ? lastCloseAt + LAG_MS : 0;
    const dueAt = isOwnDialog ? observed.since + CONFIRM_MS : Math.max(observed.since + HOOK_DELAY_MS, lagEnd);
    if (now >= dueAt) confirmed.push(claims.at(-1) ?? addUnhooked(session, now));
  }
  for (const request of [...open, ...confirmed]) Object.assign(request, { standing: 'open', isConfirmed: true });
}

function addUnhooked({ requests, observed, lastShownAt = -Infinity }: Session, now: number): Request {
  const request: Request = {
    id: `@${now}`,
    key: '',
    kind: 'approval',
    detail: NO_DETAIL,
    at: now,
    standing: 'open',
    isUnhooked: true,
    // The agent has waited without a break, and the user has heard of that.
    shownAt: lastShownAt > observed.since ? lastShownAt : undefined,
  };
  requests.push(request);
  return request;
}

/** A request that is ending keeps its buttons, so that it is not shown once more without them. */
export function settleButtons(request: Request, canAnswer: boolean, now: number): void {
  request.offerLostAt = canAnswer || !request.isAnswerable ? undefined : (request.offerLostAt ?? now);
  request.isAnswerable = canAnswer || now - (request.offerLostAt ?? -Infinity) < ENDING_MS;
}

/** Only then may a push or a reminder say that it waits. */
export const isKnownOpen = ({ observed }: Session, { endsWithEvent, at }: Request, now: number): boolean =>
  observed.listsRequests ||
  (observed.state ? observed.state === 'waiting' : endsWithEvent === true) ||
  now - at < LAG_MS;
