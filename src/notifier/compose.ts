// Alerts, put into words.
import type { Phrases } from '../message/phrases.ts';
import { duration, type Words, wordsFor } from '../message/wording.ts';
import { clip } from '../message/clip.ts';
import { isRequest } from '../sessions/event.ts';
import { type Alert, isLive, NO_DETAIL, type Session, withMachine } from '../sessions/session.ts';

export interface Voice {
  readonly sessions: readonly Session[];
  readonly phrases: Phrases;
  readonly withDetails: boolean;
}

const TASK_SIZE = 48;

/** The project, with what tells this session from the project's others: its branch or else its task. */
export function projectLabel(session: Session, { sessions, withDetails }: Omit<Voice, 'phrases'>): string {
  const { key, branch, task } = session;
  const project = withMachine(session.project, session);
  const others = sessions.filter(
    (other) => other.key !== key && isLive(other) && withMachine(other.project, other) === project,
  );
  const isOwnBranch = others.every((other) => other.branch !== branch);
  const mark = !isOwnBranch && withDetails && task ? clip(task, TASK_SIZE) : branch;
  return others.length > 0 && mark ? `${project} (${mark})` : project;
}

export function alertWords(session: Session, alert: Alert, voice: Voice, waitedMs?: number): Words {
  const { kind, title = '' } = alert;
  const { phrases } = voice;
  const details = voice.withDetails ? alert.details : alert.details.map(() => NO_DETAIL);
  if (kind === 'message') return { title, body: details[0]?.text ?? '', footer: session.far?.machine };
  const about = { project: projectLabel(session, voice), agent: session.agent?.name ?? '' };
  const words = wordsFor({ ...alert, ...about, kind, details }, phrases);
  const remarks = [
    waitedMs === undefined ? words.footer : phrases.waited(duration(waitedMs, phrases)),
    alert.hasCommand && phrases.commandRuns,
    alert.isUnsure && phrases.mayBeAnswered,
  ];
  const mark = session.test ? `${phrases.test}: ` : '';
  return { ...words, title: mark + words.title, footer: remarks.filter(Boolean).join(' · ') || undefined };
}

export function summaryWords(members: readonly { session: Session; alert: Alert }[], voice: Voice): Words {
  const words = members.map(({ session, alert }) => alertWords(session, alert, voice));
  if (words.length === 1) return words[0]!;
  const { stillWaiting, haveNews, mayBeAnswered } = voice.phrases;
  const lines = words.map(({ title }, index) =>
    members[index]!.alert.isUnsure ? `${title} · ${mayBeAnswered}` : title,
  );
  const areWaiting = members.every(({ alert }) => isRequest(alert.kind) && !alert.isUnsure);
  return { title: (areWaiting ? stillWaiting : haveNews)(members.length), body: lines.join('\n') };
}
