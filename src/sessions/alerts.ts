// What is due: a notification, its withdrawal, a reminder or a push. A notification follows what the session has now.
import { type Config, hasPushDestination } from '../config/schema.ts';
import { holdingRule, silencingRule } from './quiet.ts';
import { isKnownOpen, LAG_MS } from './requests.ts';
import {
  type Alert,
  type Effect,
  isAgentSession,
  type Request,
  type Result,
  type Rule,
  type Session,
  subjectsOf,
} from './session.ts';

/** What the rules know beyond one session. */
export interface Moment {
  readonly now: number;
  readonly config: Config;
  readonly pause: Rule | undefined;
  isLocked(): boolean;
  canAnswer?(session: Session, request: Request): boolean;
}

type Subject = Request | Result;

/** When each reminder comes, in multiples of `remind.afterSeconds`. */
const REMINDERS = [1, 5];

const isRequest = (subject: Subject): subject is Request => 'standing' in subject;

const isSure = (session: Session, subject: Subject, now: number): boolean =>
  !isRequest(subject) || isKnownOpen(session, subject, now);

export function alertOf(session: Session, subjects: readonly Subject[], now: number): Alert {
  const details = subjects.map(({ detail }) => detail);
  const first = subjects[0]!;
  if (!isRequest(first)) {
    const { kind, title, turnMs, turns, hasCommand } = first;
    return { kind, title, turnMs, turns, hasCommand, details };
  }
  const kind = subjects.every((subject) => subject.kind === 'question') ? 'question' : 'approval';
  return { kind, details, isUnsure: !subjects.some((subject) => isSure(session, subject, now)) };
}

/** The subjects that the user's settings do not silence for good. */
export const audibleSubjects = (session: Session, config: Config): Subject[] =>
  subjectsOf(session).filter((subject) => !silencingRule(session, subject, config));

export function signatureOf(session: Session, config: Config): string {
  const parts = audibleSubjects(session, config).map(
    (subject) => `${subject.id} ${subject.detail.text.length} ${isRequest(subject) && subject.isAnswerable === true}`,
  );
  return parts.join() + (session.agent && !config['privacy.details'] ? ' without details' : '');
}

export function decide(session: Session, given: Moment): Effect[] {
  const moment: Moment = session.far?.isSnoozed ? { ...given, pause: 'snooze' } : given;
  if (session.endReason) return withdraw(session, session.endReason);
  const [all, subjects] = [subjectsOf(session), audibleSubjects(session, moment.config)];
  if (session.far?.isOutOfReach && subjects.some(isRequest))
    return [...withdraw(session, 'it is out of reach'), ...hold(session, subjects, 'a cut link', moment.now)];
  if (subjects.length > 0) {
    const shown =
      session.shown === signatureOf(session, moment.config)
        ? remind(session, subjects, moment)
        : show(session, subjects, moment);
    return [...shown, ...push(session, subjects, moment)];
  }
  // The notification of a burst stays up for the next result.
  if (session.result?.shownAt !== undefined && !session.result.isFinal) return [];
  const [silenced] = all;
  const rule = silenced && silencingRule(session, silenced, moment.config);
  const held = hold(session, all, rule, moment.now);
  // A result stays on the board, but is old news by the time that the rule changes.
  if (silenced && !isRequest(silenced)) Object.assign(silenced, { isPushed: true, isAttended: true });
  return [...withdraw(session, rule ?? whyOver(session)), ...held];
}

const whyOver = ({ state }: Session): string => (state === 'working' ? 'the agent went on' : 'it was answered or seen');

function withdraw(session: Session, reason: string): Effect[] {
  const hadNotification = session.shown !== undefined && !session.isSummarised;
  Object.assign(session, { shown: undefined, isSummarised: false });
  return hadNotification ? [{ type: 'withdraw', session, reason }] : [];
}

function hold(session: Session, subjects: readonly Subject[], rule: Rule | undefined, now: number): Effect[] {
  const isNew = rule !== session.heldBy;
  session.heldBy = rule;
  return rule && isNew ? [{ type: 'hold', session, alert: alertOf(session, subjects, now), rule }] : [];
}

function show(session: Session, subjects: readonly Subject[], moment: Moment): Effect[] {
  const { now, config } = moment;
  const fresh = subjects.filter(({ shownAt }) => shownAt === undefined);
  if (fresh.some(({ isAttended }) => isAttended)) return [];
  const rule = holdingRule(session, moment);
  // While the user answers one of several at the tab, or during a pause, a new count would only pop up again.
  if (rule) return [...withdraw(session, 'it is out of date'), ...hold(session, subjects, rule, now)];

  // Requests that come together share a sound.
  const { observed, lastShownAt = -Infinity } = session;
  const isSameWait = observed.state === 'waiting' && lastShownAt >= observed.since && now - lastShownAt < LAG_MS;
  const withSound =
    fresh.length > 0 && !isSameWait && !subjects.some(({ shownAt = -Infinity }) => now - shownAt < LAG_MS);
  for (const subject of fresh) {
    subject.shownAt = now;
    // A push address that is set later gets no old results.
    if (!isRequest(subject)) subject.isPushed ||= !hasPushDestination(config);
  }
  // An agent notifies once, when the event happens.
  const { leftToAgent } = fresh.find(({ at }) => now - at < LAG_MS) ?? {};
  Object.assign(session, {
    shown: signatureOf(session, config),
    isSummarised: false,
    heldBy: undefined,
    lastShownAt: now,
  });
  return [{ type: 'show', session, alert: alertOf(session, subjects, now), withSound, leftToAgent }];
}

export const awaitsReminder = (subject: Subject, config: Config): boolean =>
  isRequest(subject) &&
  !subject.isAttended &&
  (subject.reminders ?? 0) < REMINDERS.length &&
  config['remind.afterSeconds'] > 0;

function remind(session: Session, subjects: readonly Subject[], moment: Moment): Effect[] {
  const { now, config, pause } = moment;
  // After a sleep both may be overdue, and one will do.
  const dueCount = ({ shownAt = now }: Subject): number =>
    REMINDERS.filter((times) => now - shownAt >= config['remind.afterSeconds'] * 1000 * times).length;
  const due = subjects.find(
    (subject) =>
      awaitsReminder(subject, config) && dueCount(subject) > (subject.reminders ?? 0) && isSure(session, subject, now),
  );
  if (!due || pause || !isAgentSession(session)) return [];
  const reminders = dueCount(due);
  for (const subject of subjects) subject.reminders = Math.max(reminders, subject.reminders ?? 0);
  session.isSummarised = false;
  return [
    { type: 'show', session, alert: alertOf(session, subjects, now), withSound: true, waitedMs: now - session.since },
  ];
}

export const awaitsPush = (session: Session, { kind, isPushed, isAttended }: Subject, config: Config): boolean =>
  !isPushed && !isAttended && (isAgentSession(session) || kind === 'message') && hasPushDestination(config);

function push(session: Session, subjects: readonly Subject[], moment: Moment): Effect[] {
  const { now, config, pause, isLocked } = moment;
  const afterMs = config['push.afterSeconds'] * 1000;
  const isDue = ({ shownAt }: Subject): boolean =>
    afterMs === 0 || (shownAt !== undefined && (now - shownAt >= afterMs || isLocked()));
  const waiting = subjects.filter((subject) => awaitsPush(session, subject, config) && isSure(session, subject, now));
  if ((pause && isAgentSession(session)) || !waiting.some(isDue)) return [];
  const isKnown = subjects.some(({ isPushed, at }) => isPushed && now - at < LAG_MS);
  for (const subject of subjects) subject.isPushed = true;
  return isKnown ? [] : [{ type: 'push', session, alert: alertOf(session, subjects, now) }];
}
