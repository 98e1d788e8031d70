// The rules that hold an alert back. `test`, `send` and `run` are never held.
import type { Config } from '../config/schema.ts';
import type { Moment } from './alerts.ts';
import { isAgentSession, type Request, type Result, type Rule, type Session } from './session.ts';

const PRESENT_MS = 30_000;

/** A rule that holds an alert for now. */
export function holdingRule(session: Session, { now, config, pause, isLocked }: Moment): Rule | undefined {
  if (!isAgentSession(session)) return undefined;
  const { isInFront, inputAt = -Infinity } = session.observed;
  const isLooking =
    config['quiet.whenLooking'] && (session.far?.isWatched || (isInFront && now - inputAt < PRESENT_MS)) && !isLocked();
  return pause ?? (isLooking ? 'quiet.whenLooking' : undefined);
}

/** A rule under which the user never wants to hear of this. */
export function silencingRule(session: Session, subject: Request | Result, config: Config): Rule | undefined {
  const { kind } = subject;
  if (!isAgentSession(session) || kind === 'message') return undefined;
  if (session.isMuted) return 'mute';
  if (!config[`events.${kind}`]) return `events.${kind}`;
  if (config['quiet.projects'].some((entry) => covers(entry, session))) return 'quiet.projects';
  const isShort = subject.kind === 'done' && (subject.turnMs ?? Infinity) < config['quiet.minTurnSeconds'] * 1000;
  return isShort ? 'quiet.minTurnSeconds' : undefined;
}

const comparable = (path: string): string => `${path.toLowerCase().replaceAll('\\', '/').replace(/\/$/, '')}/`;

/** A name or a folder covers a project with its subfolders and worktrees. */
function covers(entry: string, { project, cwd, repository }: Session): boolean {
  const wanted = comparable(entry);
  if (/[\\/]/.test(entry)) return [cwd, repository ?? cwd].some((folder) => comparable(folder).startsWith(wanted));
  // Outside a repository nothing tells where a project begins, so any folder on the way counts.
  const isAbove = repository ? comparable(repository).endsWith(`/${wanted}`) : comparable(cwd).includes(`/${wanted}`);
  return isAbove || wanted === comparable(project);
}

export function isInQuietHours(minuteOfDay: number, config: Config): boolean {
  const times = [...config['quiet.hours'].matchAll(/(\d+):(\d+)/g)];
  const [from = 0, to = 0] = times.map(([, hours, minutes]) => Number(hours) * 60 + Number(minutes));
  return from <= to ? minuteOfDay >= from && minuteOfDay < to : minuteOfDay >= from || minuteOfDay < to;
}
