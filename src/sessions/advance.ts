// The one function that moves a session. Events, observations and actions change it, and time has the effects.
import { busEnv } from '../platform/variables.ts';
import { decide, type Moment } from './alerts.ts';
import { type Action, isRequest, isResult, type Observation, type SessionEvent } from './event.ts';
import { mirror, type Mirrored } from './mirror.ts';
import { claimRequest, closeRequest, LAG_MS, observeRequests, settleButtons, settleRequests } from './requests.ts';
import { type Effect, isAgentSession, openRequests, type Session, subjectsOf } from './session.ts';
import { beginTurn, claimResult, endTurn, goOn, isLate, settleTurn } from './turns.ts';

export type Input =
  { event: SessionEvent } | { observation: Observation } | { action: Action } | { mirrored: Mirrored } | 'time';

/** A script's run has exited by then. A session that ends later was quit by its user. */
const SCRIPT_EXIT_MS = 5000;
const SCRIPT_CLOSE_MS = 800;
/** Time enough to see that a turn has ended. */
const GLANCE_MS = 1500;
/** For sessions whose end cannot be seen. */
const FORGET_MS = 12 * 3600_000;

export function advance(before: Session, input: Input, moment: Moment): { session: Session; effects: Effect[] } {
  const [session, { now }] = [structuredClone(before), moment];
  if (input === 'time') settle(session, moment);
  else if ('event' in input) receive(session, input.event, now);
  else if ('observation' in input) observe(session, input.observation, now);
  else if ('mirrored' in input) mirror(session, input.mirrored, now);
  else act(session, input.action);
  return { session, effects: input === 'time' ? decide(session, moment) : [] };
}

function receive(session: Session, event: SessionEvent, now: number): void {
  const { kind, subagent, turnId } = event;
  if (session.recentEvents.includes(event.id)) return;
  session.recentEvents = [...session.recentEvents.slice(-15), event.id];
  if (kind === 'end') return exit(session, 'the session ended', now);
  const late = isLate(session, event, now);
  if (!late) place(session, event, now);
  if (!late && !subagent && (kind === 'prompt' || (turnId !== undefined && turnId !== session.turn.id)))
    beginTurn(session, event, now);

  if (isRequest(kind)) claimRequest(session, { ...event, kind }, late, now);
  if (kind === 'progress') closeRequest(session, event, now);
  if (late || subagent) return;
  if (kind === 'idle') Object.assign(session.turn, { idleAt: event.sentAt, isWorking: false });
  if (isResult(kind)) claimResult(session, kind, event, now);
  if (kind === 'progress') takeProgress(session, now);
  if (kind === 'start' || kind === 'interrupt') {
    session.result = undefined;
    endTurn(session, event, now);
  }
}

/** A tool that ends well after the turn's end shows that the turn went on. */
function takeProgress(session: Session, at: number): void {
  if (at - (session.result?.at ?? -Infinity) >= LAG_MS) goOn(session);
}

function place(session: Session, event: SessionEvent, now: number): void {
  const { cwd, project, repository, branch, origin } = event;
  // Some agents follow their shell into the project's subfolders.
  const isInside = session.cwd !== '' && cwd.startsWith(session.cwd) && /[\\/]/.test(cwd.charAt(session.cwd.length));
  if (!isInside && !event.subagent) Object.assign(session, { cwd, project, repository });
  const window = origin.pid === session.origin.pid ? session.origin.window : undefined;
  // A hook that runs in a daemon does not know the terminal, which an observation may have found.
  if (origin.pid !== undefined || session.origin.pid === undefined) session.origin = { window, ...origin };
  else if (origin.daemon) session.origin = { ...session.origin, daemon: origin.daemon };
  Object.assign(session, { branch, hasEnded: false, lastEventAt: now });
  session.transcript = event.transcript || session.transcript;
  session.task = event.task || session.task;
}

function observe(session: Session, observation: Observation, now: number): void {
  const { requests, origin, task, idleMs, stateMs, toolEndMs, subagentMs, ...shown } = observation;
  const { state, since } = session.observed;
  session.observed = {
    ...shown,
    since: shown.state === state ? since : now - (stateMs ?? 0),
    inputAt: idleMs === undefined ? undefined : now - idleMs,
    listsRequests: requests !== undefined,
  };
  session.origin = origin ?? session.origin;
  session.task = task || session.task;
  // Work that is observed counts as its event would.
  session.lastEventAt = Math.max(session.lastEventAt, now - Math.min(toolEndMs ?? Infinity, subagentMs ?? Infinity));
  if (toolEndMs !== undefined && session.result) takeProgress(session, now - toolEndMs);
  if (!session.hasEnded) observeRequests(session, observation, now);
}

function act(session: Session, action: Action): void {
  if (action === 'mute' || action === 'unmute') session.isMuted = action === 'mute';
  else if (action === 'visit') visit(session);
  else for (const subject of subjectsOf(session)) subject.isDismissed = true;
}

/** A visit ends a result. A request stays open, and one that is still held has yet to be shown. */
function visit(session: Session): void {
  for (const subject of subjectsOf(session)) {
    if (subject === session.result) subject.isDismissed = true;
    else if (subject.shownAt !== undefined) subject.isAttended = true;
  }
}

function settle(session: Session, { now, isLocked, canAnswer }: Moment): void {
  const { isGone, isTerminalClosed } = session.observed;
  const { result } = session;
  if (now - session.lastEventAt > FORGET_MS && (isGone !== false || !isAgentSession(session)))
    session.endReason = 'it is old';
  if (session.observed.isReplaced) session.endReason = 'a new session took its place';
  if (isAgentSession(session) && isTerminalClosed) {
    // A terminal that closes with the turn's end was a script's, such as a scheduled task's. Nobody saw the result.
    const wasScripts = result && !result.isConfirmed && now - result.at < SCRIPT_CLOSE_MS;
    if (wasScripts) Object.assign(session, { hasEnded: true, origin: { env: busEnv(session.origin.env) } });
    else session.endReason = 'the terminal was closed';
  } else if (isAgentSession(session) && isGone && !session.hasEnded) {
    exit(session, 'the agent has exited', now);
  }
  if (session.hasEnded) Object.assign(session, { requests: [], observed: { ...session.observed, state: undefined } });
  settleRequests(session, now);
  for (const request of openRequests(session)) {
    const isOffered = canAnswer?.(session, request) ?? false;
    // The buttons that are up belong to the offer that was lost.
    if (isOffered && request.offerLostAt !== undefined) session.shown &&= 'unsure';
    settleButtons(request, isOffered, now);
  }
  settleTurn(session, now);
  if (hasBeenThere(session) && !isLocked()) visit(session);
  if (session.hasEnded && subjectsOf(session).length === 0) session.endReason ??= 'it has been seen';

  const state = stateOf(session);
  const isNewResult = session.result?.isFinal && session.result.at > session.since && state !== 'waiting';
  if (state !== session.state || isNewResult) Object.assign(session, { state, since: now });
}

/** The result of a script's run outlives its process. */
function exit(session: Session, reason: string, now: number): void {
  const { result, turn } = session;
  const isOwed = result && (now - result.at < SCRIPT_EXIT_MS || (!result.isFinal && !result.hold && !turn.hasIdled));
  if (isOwed) session.hasEnded = true;
  else if (!session.hasEnded) session.endReason = reason;
}

function hasBeenThere(session: Session): boolean {
  const { isInFront, isSelected, inputAt = -Infinity } = session.observed;
  const times = subjectsOf(session).map(({ at, shownAt = at }) => shownAt);
  if (times.length === 0) return false;
  if (isInFront || isSelected) return inputAt > Math.max(...times);
  // The user watched it end, and then went elsewhere by their own hand.
  return session.heldBy === 'quiet.whenLooking' && inputAt > session.since + GLANCE_MS;
}

function stateOf(session: Session): Session['state'] {
  const { result, turn } = session;
  if (openRequests(session).length > 0) return 'waiting';
  if (!result) return turn.isWorking ? 'working' : 'done';
  if (!result.isFinal) return 'working';
  if (result.kind === 'question' && !result.isDismissed) return 'waiting';
  if (result.outlastsTurns && turn.isWorking) return 'working';
  return result.kind === 'failed' ? 'failed' : 'done';
}
