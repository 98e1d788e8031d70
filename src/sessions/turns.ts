// A session's turns and their results. A turn's end is claimed by an event, and is final once nothing goes on.
import type { SessionEvent } from './event.ts';
import { FRESH_MS, isBefore, LAG_MS } from './requests.ts';
import { NO_DETAIL, openRequests, type Result, type Session } from './session.ts';

/** A hook that runs in the background arrives within this time. */
const STRAGGLER_MS = 10_000;
/** A short command wakes the agent when it ends. A server never does. */
export const COMMAND_GRACE_MS = 10_000;
/** An agent reads as idle for a moment before a subagent or its goal wakes it. */
const WAKE_MS = 1500;
/** With no event for this long, the work that holds a result back is no longer believed in. */
const LONGEST_HOLD_MS = 10 * 60_000;
const UNOBSERVED_HOLD_MS = 2 * 60_000;
/** An agent that has yet to send an `idle` event may lack the hook for it. */
const FIRST_IDLE_MS = 10_000;
/** Just after a prompt, an agent's files may still end in the failure of the turn before. */
const FILE_DELAY_MS = 1000;
/** An answer ends in a question, or puts a choice to the user and goes on, as with a list of options. */
const ASKS =
  /[?？]$|\b(?:(?:would|do) you (?:like|want|prefer)|(?:shall|should) (?:I|we)|want me to)\b(?:[^.!?]|\.\S)*\? /i;

/** Whether the event belongs to a turn that is over. */
export function isLate({ turn }: Session, { kind, turnId, sentAt, subagent }: SessionEvent, now: number): boolean {
  if (subagent) return false;
  if (isBefore(sentAt, turn.sentAt) || (turnId !== undefined && turn.earlierIds.includes(turnId))) return true;
  // A turn that another hook sends on keeps its id, so an event that comes much later is believed.
  const hasJustEnded = turnId !== undefined && turnId === turn.id && now - (turn.endedAt ?? -Infinity) < STRAGGLER_MS;
  return hasJustEnded && kind !== 'done' && kind !== 'failed';
}

export function beginTurn(session: Session, { kind, turnId, sentAt, isAutomatic }: SessionEvent, now: number): void {
  const { turn } = session;
  const isNew = turnId === undefined || turnId !== turn.id;
  const isTyped = kind === 'prompt' && !isAutomatic;
  if (isTyped) turn.startedAt = now;
  if (!isNew) return;
  if (turn.id !== undefined) turn.earlierIds = [...turn.earlierIds.slice(-7), turn.id];
  Object.assign(turn, {
    id: turnId,
    isWorking: true,
    endedAt: undefined,
    sentAt: kind === 'prompt' ? sentAt : turn.sentAt,
  });
  session.lastCloseAt = now;
  // Nobody can type a prompt past a dialog.
  session.requests = session.requests.filter(
    (request) => isBefore(sentAt, request.sentAt) || (request.subagent && !isTyped),
  );
  session.result = isTyped ? undefined : lastingResult(session);
}

/** The result that stays while the agent takes turns by itself. */
const lastingResult = ({ result }: Session): Result | undefined =>
  result?.outlastsTurns && result.isFinal && !result.isDismissed ? result : undefined;

export function endTurn(session: Session, { sentAt }: Pick<SessionEvent, 'sentAt'>, now: number): void {
  Object.assign(session.turn, { isWorking: false, endedAt: now, sentAt, unmatched: [] });
  session.lastCloseAt = now;
  session.requests = session.requests.filter((request) => request.subagent || isBefore(sentAt, request.sentAt));
}

/** The main agent is seen to work, so any end that it has claimed was none. */
export function goOn(session: Session): void {
  Object.assign(session.turn, { isWorking: true, endedAt: undefined });
  session.result = lastingResult(session);
}

type Ending = Pick<SessionEvent, 'id'> & Partial<SessionEvent>;

export function claimResult(session: Session, kind: 'done' | 'failed' | 'message', ending: Ending, now: number): void {
  const { id, detail = NO_DETAIL, title, hold, hasCommand, leftToAgent, isSilent, outlastsTurns, expectsIdle } = ending;
  if (isSilent && lastingResult(session)) return endTurn(session, ending, now);
  const { startedAt } = session.turn;
  const result: Result = {
    id,
    detail,
    title,
    hold,
    hasCommand,
    leftToAgent,
    outlastsTurns,
    expectsIdle,
    kind: kind === 'done' && (detail.action === 'plan' || ASKS.test(detail.text)) ? 'question' : kind,
    turnMs: ending.turnMs ?? (startedAt === undefined ? undefined : now - startedAt),
    at: now,
    turns: 1,
    isFinal: kind !== 'done',
    isDismissed: isSilent,
  };
  const earlier = session.result;
  const age = now - (earlier?.at ?? -Infinity);
  const isSame = earlier?.detail.text === detail.text && age < STRAGGLER_MS;
  if (earlier?.kind === result.kind && (isSame || ending.isRepeat || age < LAG_MS) && earlier.isFinal) {
    const { shownAt, isPushed, isDismissed, turns } = earlier;
    const isRepeat = isSame || ending.isRepeat;
    Object.assign(
      result,
      { shownAt, isPushed, isFinal: true },
      isRepeat ? { id: earlier.id, turns, isDismissed } : { turns: turns + 1 },
    );
  }
  session.result = result;
  endTurn(session, ending, now);
}

/** Follows the turn by the latest observation, where no event tells. */
export function settleTurn(session: Session, now: number): void {
  const { turn, result, observed, lastEventAt } = session;
  const { state, failure, answer, since } = observed;
  if (state === 'idle') turn.hasIdled = true;
  const open = openRequests(session);
  // A result that a request has taken the place of does not come back.
  if (open.length > 0 && result?.shownAt !== undefined) result.isDismissed = true;
  if (open.some(({ subagent, isUnhooked }) => !subagent && !isUnhooked)) goOn(session);

  const isNews = since > lastEventAt || now - lastEventAt >= FRESH_MS;
  const isUnreported =
    !result && state !== 'working' && turn.endedAt === undefined && now - lastEventAt >= FILE_DELAY_MS;
  // The agent went on after the end that it claimed, and then failed.
  const isAfterClaim = result?.isFinal === false && state === 'idle';
  if (failure && (isUnreported || isAfterClaim)) {
    claimResult(session, 'failed', { id: `@${now}`, detail: failure }, now);
  } else if (answer && isUnreported) {
    claimResult(session, 'done', { id: `@${now}`, detail: answer }, now);
  } else if (result && !result.isFinal) {
    result.isFinal = session.hasEnded === true || holdOf(session, result, now) === undefined;
    result.isConfirmed = result.isFinal && state === 'idle';
  } else if (state === 'idle') {
    if (result) result.isConfirmed = true;
    if (isNews) turn.isWorking = false;
  } else if (state === 'working' && (result ? result.isConfirmed || since > result.at + LAG_MS : isNews)) {
    goOn(session);
  }
}

/** Why a claimed result is not final yet. Each reason has a deadline. */
export function holdOf(
  { observed, lastEventAt, turn }: Session,
  { hold, at, expectsIdle }: Result,
  now: number,
): string | undefined {
  const { state, since } = observed;
  if (hold === 'command' && now - at < COMMAND_GRACE_MS) return 'a command that it has started may wake the agent';
  const awaitsIdle = expectsIdle && (turn.idleAt ?? 0) < (turn.sentAt ?? 0);
  if (awaitsIdle && now - at < (turn.idleAt ? UNOBSERVED_HOLD_MS : FIRST_IDLE_MS))
    return 'another hook may send the agent on';
  const isBusy = state === 'working' || state === 'waiting';
  if (isBusy) return now - lastEventAt < LONGEST_HOLD_MS ? 'the agent is still at work' : undefined;
  if (hold !== 'agents') return undefined;
  const mayWake = state === 'idle' ? now - Math.max(since, at) < WAKE_MS : now - lastEventAt < UNOBSERVED_HOLD_MS;
  return mayWake ? 'other work will wake the agent' : undefined;
}
