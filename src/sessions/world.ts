// All that the rules know comes in as a World, and all that they want goes out as Effects.
import type { ShownState } from './event.ts';
import type { Detail } from '../message/detail.ts';
import type { TerminalObservation } from '../platform/platform.ts';
import type { Alert, Rule, Session } from './session.ts';

export interface Board {
  sessions: Session[];
  /** As of the last review. */
  isPaused?: boolean;
  /** Those that the summary after the last pause names, and since when each had waited. */
  summarised?: { session: Session; since: number }[];
  lastReminderSoundAt?: number;
}

export interface World {
  readonly now: number;
  /** Minutes since local midnight. */
  readonly minuteOfDay: number;
  readonly snoozedUntil: number;
  readonly isLocked: boolean;
  sightOf(session: Session): Observation;
}

export interface Observation extends Omit<TerminalObservation, 'title'> {
  readonly activity?: ShownState | undefined;
  /** The error that has ended its turn with no event. */
  readonly failure?: Detail | undefined;
}

export type Effect = { readonly session: Session } & (
  | { readonly type: 'show'; readonly notice: Alert; readonly withSound: boolean; readonly isReminder?: boolean }
  | { readonly type: 'hold'; readonly notice: Alert; readonly rule: Rule }
  | { readonly type: 'push'; readonly notice: Alert }
  | { readonly type: 'withdraw'; readonly id: string; readonly reason: string }
  /** One toast for all who wait at the end of a pause. `session` has waited longest. */
  | { readonly type: 'summary'; readonly waiting: readonly Session[]; readonly withSound: boolean }
);

export function withdrawToast(session: Session, reason: string): Effect[] {
  if (!session.hasToast) return [];
  session.hasToast = false;
  return [{ type: 'withdraw', session, id: session.id, reason }];
}

export function closeNotice(session: Session, reason: string): Effect[] {
  session.notice = undefined;
  return withdrawToast(session, reason);
}

export function endSession(board: Board, session: Session, reason: string): Effect[] {
  board.sessions = board.sessions.filter((other) => other !== session);
  return closeNotice(session, reason);
}
